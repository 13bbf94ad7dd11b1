cmake_minimum_required(VERSION 3.21...3.31)
project(statec LANGUAGES C)

include(generator/statec/cmake/Statec.cmake)
statec_add_runtime()

# The same files as the wheel's. find_package looks in share/statec/cmake/ by itself.
option(STATEC_INSTALL "Install the generator, the runtime and the CMake module" ${PROJECT_IS_TOP_LEVEL})
if(STATEC_INSTALL)
  install(DIRECTORY generator/statec/ runtime DESTINATION share/statec PATTERN __pycache__ EXCLUDE)
  install(FILES LICENSE DESTINATION share/statec)
endif()

# A project that includes this one gets statec_add_library and statec::runtime, and nothing below.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(STATEC_BUILD_TESTS "Give CTest the scenarios and, if Check is installed, its suites" ON)
option(STATEC_STRICT "Treat warnings, and a missing Check or sanitizer, as errors" OFF)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(warnings -Wall -Wextra -Wconversion -Wshadow -pedantic $<$<BOOL:${STATEC_STRICT}>:-Werror>)
  add_compile_options(${warnings})
  target_compile_options(statec_runtime PRIVATE ${warnings} -Wswitch-enum)
endif()
set_target_properties(statec_runtime PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS ON)

# Each specs/STEM.yaml is the library STEM_machine. A name with a second dot is not a spec.
file(GLOB specs CONFIGURE_DEPENDS specs/*.yaml)
foreach(spec IN LISTS specs)
  cmake_path(GET spec STEM LAST_ONLY stem)
  if(NOT stem MATCHES "[.]")
    statec_add_library(${stem}_machine SPECS "${spec}" CHECKED_IN generated MIN_COVERAGE 100)
  endif()
endforeach()

if(STATEC_BUILD_TESTS)
  enable_testing()
endif()
add_subdirectory(samples)
if(STATEC_BUILD_TESTS)
  add_subdirectory(tests/c)
endif()
