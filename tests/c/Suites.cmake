# Finds Check and the sanitizers, and defines add_suite. Without Check, there is no check_main.
include(CheckCSourceCompiles)

function(report_missing what)
  if(STATEC_STRICT)
    message(FATAL_ERROR "The Check suites need ${what}")
  endif()
  message(STATUS "Skipping the Check suites that need ${what}")
endfunction()

find_path(CHECK_INCLUDE_DIR check.h)
find_library(CHECK_LIBRARY NAMES check_pic check)
find_library(SUBUNIT_LIBRARY subunit) # Debian's Check is linked with it
if(NOT CHECK_INCLUDE_DIR OR NOT CHECK_LIBRARY OR CMAKE_CROSSCOMPILING)
  report_missing("the Check library (the package `check`)")
  return()
endif()
find_package(Threads REQUIRED)

add_library(check_main STATIC main.c)
target_include_directories(check_main SYSTEM PUBLIC "${CHECK_INCLUDE_DIR}")
target_compile_definitions(check_main PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(check_main PUBLIC "${CHECK_LIBRARY}" Threads::Threads m)
if(SUBUNIT_LIBRARY)
  target_link_libraries(check_main PUBLIC "${SUBUNIT_LIBRARY}")
endif()
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  target_compile_options(check_main PUBLIC -Wno-gnu-zero-variadic-macro-arguments -Wno-conversion)
endif()

# Defines runtime_NAME: the runtime under a sanitizer, which it passes on to whatever links it.
function(add_sanitizer name checks)
  set(flags -fsanitize=${checks} -fno-sanitize-recover=all -g)
  list(JOIN flags " " CMAKE_REQUIRED_FLAGS)
  check_c_source_compiles("int main(void) { return 0; }" HAVE_SANITIZER_${name})
  if(NOT HAVE_SANITIZER_${name})
    report_missing("a compiler that links with -fsanitize=${checks}")
    unset(HAVE_SANITIZER_${name} CACHE)
    return()
  endif()
  get_target_property(sources statec_runtime SOURCES)
  add_library(runtime_${name} STATIC ${sources})
  target_include_directories(runtime_${name} PUBLIC "${PROJECT_SOURCE_DIR}/runtime")
  target_compile_options(runtime_${name} PUBLIC ${flags})
  # Older sanitizers crash at random in a relocatable program; see also run_sanitized.sh.
  target_link_options(runtime_${name} PUBLIC ${flags} $<$<PLATFORM_ID:Linux>:-no-pie>)
  set_target_properties(runtime_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

add_sanitizer(address address,undefined,float-cast-overflow)
add_sanitizer(thread thread)

# add_suite(STEM [MACHINES stem...] [SOURCES file...] [DEFINES macro...] [LIBRARIES target...]
#           [SANITIZER address|thread])
#
# Builds test_STEM.c twice, plain and sanitized, as the tests STEM and STEM_SANITIZER. MACHINES
# defaults to STEM if specs/STEM.yaml exists. The folders of SOURCES are on the include path.
function(add_suite stem)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SANITIZER "MACHINES;SOURCES;DEFINES;LIBRARIES")
  if(NOT arg_MACHINES AND TARGET ${stem}_machine)
    set(arg_MACHINES ${stem})
  endif()
  if(NOT arg_SANITIZER)
    set(arg_SANITIZER address)
  endif()

  add_suite_program(test_${stem} statec::runtime)
  add_test(NAME ${stem} COMMAND test_${stem})

  if(TARGET runtime_${arg_SANITIZER})
    set(sanitized ${stem}_${arg_SANITIZER})
    add_suite_program(test_${sanitized} runtime_${arg_SANITIZER})
    set_target_properties(test_${sanitized} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME ${sanitized}
      COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/run_sanitized.sh" $<TARGET_FILE:test_${sanitized}>)
  endif()
endfunction()

# Reads add_suite's variables. The machines are compiled again, with this program's flags.
function(add_suite_program program runtime)
  add_executable(${program} test_${stem}.c ${arg_SOURCES})
  target_compile_definitions(${program} PRIVATE ${arg_DEFINES})
  target_link_libraries(${program} PRIVATE ${arg_LIBRARIES} check_main ${runtime})
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source PARENT_PATH folder)
    target_include_directories(${program} PRIVATE "${folder}")
  endforeach()
  foreach(machine IN LISTS arg_MACHINES)
    get_target_property(sources ${machine}_machine SOURCES)
    target_sources(${program} PRIVATE ${sources})
    target_include_directories(${program}
      PRIVATE $<TARGET_PROPERTY:${machine}_machine,INCLUDE_DIRECTORIES>)
    add_dependencies(${program} ${machine}_machine)
  endforeach()
endfunction()
