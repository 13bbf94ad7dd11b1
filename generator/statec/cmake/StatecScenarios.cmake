# Gives CTest the test NAME.STEM.scenarios for each spec that has a STEM.test.yaml beside it.
# Without enable_testing(), CMake ignores them.

set(STATEC_TEST_CC "" CACHE STRING "The C compiler for scenarios, which run on this computer")

function(_statec_add_scenarios name statec)
  _statec_scenario_options(options ${name})
  _statec_scenario_environment(environment)
  foreach(spec IN LISTS ARGN)
    string(REGEX REPLACE "[.][^./]*$" "" base "${spec}") # REMOVE_EXTENSION crashes CMake 3.21
    cmake_path(GET base FILENAME stem)
    _statec_escape_glob(pattern "${base}")
    file(GLOB scenarios CONFIGURE_DEPENDS "${pattern}.test.y*ml")
    # A spec with no scenarios must not pass a demand for coverage.
    if(scenarios OR arg_MIN_COVERAGE)
      set(test ${name}.${stem}.scenarios)
      if(statec)
        add_test(NAME ${test} COMMAND ${statec} test "${spec}" ${options}
          WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_EXPAND_LISTS)
      else()
        add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}" -E echo "statec found no Python to run in")
        set_tests_properties(${test} PROPERTIES SKIP_REGULAR_EXPRESSION "no Python")
      endif()
      set_tests_properties(${test} PROPERTIES LABELS statec ENVIRONMENT "${environment}")
    endif()
  endforeach()
endfunction()

# `listed` is what SPECS gave, and the other arguments are the specs among that.
function(_statec_warn_of_unrun_scenarios listed)
  foreach(path IN LISTS listed)
    get_filename_component(path "${path}" ABSOLUTE)
    if(path MATCHES "^(.*)[.]test[.]ya?ml$")
      set(base "${CMAKE_MATCH_1}")
      if(NOT EXISTS "${base}.yaml" AND NOT EXISTS "${base}.yml" AND NOT EXISTS "${base}.json")
        message(WARNING "statec: the scenarios in ${path} are not run; "
          "name it STEM.test.yaml, beside its spec STEM.yaml [misnamed-scenarios]")
      endif()
    endif()
  endforeach()
  foreach(spec IN LISTS ARGN)
    string(REGEX REPLACE "[.][^./]*$" "" base "${spec}")
    cmake_path(GET base FILENAME stem)
    _statec_escape_glob(base "${base}")
    cmake_path(GET base PARENT_PATH folder)
    file(GLOB paths "${base}[-_.][Tt]est.*" "${base}[-_.][Tt]ests.*" "${base}[-_.]scenarios.*"
      "${folder}/test[-_]${stem}.*")
    list(FILTER paths INCLUDE REGEX "[.](ya?ml|json|txt)$")
    list(FILTER paths EXCLUDE REGEX "[.]test[.]ya?ml$")
    foreach(path IN LISTS paths)
      file(STRINGS "${path}" key REGEX "^[ {\"]*scenarios\"?:" LIMIT_COUNT 1)
      if(key)
        message(WARNING "statec: the scenarios in ${path} are not run; "
          "they belong in ${stem}.test.yaml [misnamed-scenarios]")
      endif()
    endforeach()
  endforeach()
endfunction()

function(_statec_scenario_options result name)
  set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(options
    "--cflag=-I$<JOIN:${folders},$<SEMICOLON>--cflag=-I>"
    "--cflag=$<$<NOT:$<STREQUAL:${macros},>>:-D$<JOIN:${macros},$<SEMICOLON>--cflag=-D>>")
  if(arg_CPP)
    set(standard "$<TARGET_PROPERTY:${name},CXX_STANDARD>") # the default of `statec test` is 17
    list(APPEND options --cpp "--cflag=$<$<IN_LIST:${standard},20$<SEMICOLON>23>:-std=gnu++20>")
  endif()
  if(MSVC AND NOT STATEC_TEST_CC AND NOT CMAKE_CROSSCOMPILING)
    _statec_msvc_runtime_flag(flag ${name}) # the libraries of TEST_LINK need the same
    list(APPEND options "--cflag=${flag}")
  endif()
  foreach(flag IN LISTS arg_TEST_CFLAGS)
    list(APPEND options "--cflag=${flag}")
  endforeach()
  foreach(item IN LISTS arg_TEST_LINK)
    if(TARGET "${item}")
      set(item "$<TARGET_FILE:${item}>")
    elseif(item MATCHES "^-") # --link takes a file's name whole, and splits a flag as a shell would
      string(REPLACE "'" [['"'"']] item "${item}")
      set(item "'${item}'")
    endif()
    list(APPEND options "--link=${item}")
  endforeach()
  if(DEFINED arg_MIN_COVERAGE)
    list(APPEND options "--min-coverage=${arg_MIN_COVERAGE}")
  endif()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

function(_statec_msvc_runtime_flag result name)
  get_target_property(library ${name} MSVC_RUNTIME_LIBRARY)
  if(NOT library)
    set(library "MultiThreaded$<$<CONFIG:Debug>:Debug>DLL")
  endif()
  set(is_static "$<IN_LIST:${library},MultiThreaded$<SEMICOLON>MultiThreadedDebug>")
  set(is_debug "$<IN_LIST:${library},MultiThreadedDebug$<SEMICOLON>MultiThreadedDebugDLL>")
  set(${result} "-M$<IF:${is_static},T,D>$<${is_debug}:d>" PARENT_SCOPE)
endfunction()

# The build's own compilers, if they work alone. An empty CC makes `statec test` search the path,
# where the environment's might name the cross-compiler.
function(_statec_scenario_environment result)
  set(environment "")
  if(STATEC_TEST_CC OR CMAKE_CROSSCOMPILING)
    set(environment "CC=${STATEC_TEST_CC}" "CXX=")
  elseif(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
    set(environment "CC=cl") # by name, so that it matches the headers and libraries that it finds
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT (APPLE OR CMAKE_C_COMPILER_ARG1))
    set(environment "CC=${CMAKE_C_COMPILER}")
  endif()
  set(${result} "${environment}" PARENT_SCOPE)
endfunction()
