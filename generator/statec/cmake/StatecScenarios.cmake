# Gives CTest the test NAME.STEM.scenarios for each spec that has a STEM.test.yaml beside it.
# Without enable_testing(), CMake ignores them.

set(STATEC_TEST_CC "" CACHE STRING "The C compiler for scenarios, which run on this computer")

function(_statec_add_scenarios name statec)
  _statec_scenario_options(options ${name})
  _statec_scenario_environment(environment)
  foreach(spec IN LISTS ARGN)
    string(REGEX REPLACE "[.][^./]*$" "" base "${spec}") # REMOVE_EXTENSION crashes CMake 3.21
    cmake_path(GET base FILENAME stem)
    file(GLOB scenarios CONFIGURE_DEPENDS "${base}.test.y*ml")
    # A spec with no scenarios must not pass a demand for coverage.
    if(scenarios OR EXISTS "${base}.test.yaml" OR arg_MIN_COVERAGE)
      add_test(NAME ${name}.${stem}.scenarios COMMAND ${statec} test "${spec}" ${options}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
      set_tests_properties(${name}.${stem}.scenarios PROPERTIES
        LABELS statec ENVIRONMENT "${environment}")
    endif()
  endforeach()
endfunction()

# `statec test` splits --cflags and --link as a shell would, hence the quotes.
function(_statec_scenario_options result name)
  set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(options
    "--cflags=-I\"$<JOIN:${folders},\" -I\">\""
    "--cflags=$<$<NOT:$<STREQUAL:${macros},>>:-D'$<JOIN:${macros},' -D'>'>")
  foreach(flag IN LISTS arg_TEST_CFLAGS)
    list(APPEND options "--cflags='${flag}'")
  endforeach()
  foreach(item IN LISTS arg_TEST_LINK)
    if(TARGET "${item}")
      set(item "$<TARGET_FILE:${item}>")
    endif()
    list(APPEND options "--link=\"${item}\"")
  endforeach()
  if(DEFINED arg_MIN_COVERAGE)
    list(APPEND options "--min-coverage=${arg_MIN_COVERAGE}")
  endif()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# The build's own compiler, if it takes GCC's options and works alone. An empty CC makes
# `statec test` search the path, where the environment's might name the cross-compiler.
function(_statec_scenario_environment result)
  set(environment "")
  if(STATEC_TEST_CC OR CMAKE_CROSSCOMPILING)
    set(environment "CC=${STATEC_TEST_CC}")
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT (MSVC OR APPLE OR CMAKE_C_COMPILER_ARG1))
    set(environment "CC=${CMAKE_C_COMPILER}")
  endif()
  set(${result} "${environment}" PARENT_SCOPE)
endfunction()
