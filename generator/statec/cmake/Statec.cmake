# statec_add_library(NAME SPECS spec.yaml... [CHECKED_IN dir] [CPP] [LINE_DIRECTIVES] [WERROR]
#                    [NO_TESTS] [MIN_COVERAGE percent] [TEST_LINK item...] [TEST_CFLAGS flag...])
#
# Makes the static library NAME from the specs and their children, generating their C at build time.
# Linking it brings the generated headers, the folders of all the files that they read (for their
# `include`s) and statec::runtime.
#
# With CHECKED_IN, each build also copies the C that changed to `dir`, for review. Where the
# generator cannot run, the library is built from that copy. CPP, LINE_DIRECTIVES and WERROR turn on
# the options of `statec generate` that have those names, and CPP compiles the machines as C++.
# The rest are for StatecScenarios.cmake.
#
# STATEC_PYTHON names the interpreter; by default it is the first one found that will do.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "statec needs CMake 3.21 or later")
endif()
cmake_policy(VERSION 3.21...3.31)

include("${CMAKE_CURRENT_LIST_DIR}/StatecFiles.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StatecMath.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StatecPython.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StatecRules.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StatecScenarios.cmake")

# The functions that this one calls read its options from the variables arg_*. It is no macro,
# because a macro would parse the backslashes in its arguments again.
function(statec_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CPP;LINE_DIRECTIVES;WERROR;NO_TESTS"
    "CHECKED_IN;MIN_COVERAGE" "SPECS;TEST_LINK;TEST_CFLAGS")
  if(NOT arg_SPECS OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR
      "usage: statec_add_library(NAME SPECS spec.yaml... [CHECKED_IN dir] [CPP] [LINE_DIRECTIVES] "
      "[WERROR] [NO_TESTS] [MIN_COVERAGE percent] [TEST_LINK item...] [TEST_CFLAGS flag...])")
  endif()
  _statec_resolve_specs(specs ${arg_SPECS})
  set(checked_in "")
  if(DEFINED arg_CHECKED_IN)
    get_filename_component(checked_in "${arg_CHECKED_IN}" ABSOLUTE)
  endif()

  _statec_enable_language(C) # for the runtime, even in a C++ project
  if(arg_CPP)
    _statec_enable_language(CXX)
  endif()
  statec_add_runtime()
  _statec_command(statec)
  if(statec)
    _statec_find_machines(machines bases "${statec}" ${specs})
    _statec_refuse_shared_stems(${machines})
  else()
    _statec_find_checked_in_stems(machines "${checked_in}" ${specs})
    set(bases "")
  endif()
  if(machines STREQUAL "") # libraries and abstract bases have no C
    add_library(${name} INTERFACE)
    return()
  endif()
  add_library(${name} STATIC)
  target_link_libraries(${name} PUBLIC statec::runtime)
  _statec_link_math(${name})

  if(statec)
    _statec_generate_sources(${name} "${statec}" "${checked_in}" ${machines})
    set(read ${machines} ${bases})
  else()
    _statec_use_checked_in(${name} "${checked_in}" ${machines})
    _statec_find_named_files(read ${specs})
  endif()
  if(arg_CPP)
    get_target_property(sources ${name} SOURCES)
    list(FILTER sources INCLUDE REGEX "[.]c$")
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
    target_compile_features(${name} PUBLIC cxx_std_11)
  endif()
  if(NOT arg_NO_TESTS)
    list(REMOVE_ITEM specs ${bases} "")
    _statec_add_scenarios(${name} "${statec}" ${specs})
    _statec_warn_of_unrun_scenarios("${arg_SPECS}" ${specs})
  endif()
  foreach(spec IN LISTS read)
    cmake_path(GET spec PARENT_PATH folder)
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endforeach()
endfunction()

# For use in a function, whose caller also needs the variables that enable_language sets.
macro(_statec_enable_language language)
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    get_cmake_property(_statec_variables VARIABLES)
    foreach(_statec_each IN LISTS _statec_variables)
      set("_statec_old_${_statec_each}" "${${_statec_each}}")
    endforeach()
    enable_language(${language})
    get_cmake_property(_statec_variables VARIABLES)
    list(FILTER _statec_variables EXCLUDE REGEX "^_statec_")
    foreach(_statec_each IN LISTS _statec_variables)
      set(_statec_value "${${_statec_each}}")
      if(DEFINED CACHE{${_statec_each}} AND _statec_value STREQUAL "$CACHE{${_statec_each}}")
        continue()
      elseif(NOT DEFINED "_statec_old_${_statec_each}"
          OR NOT _statec_value STREQUAL "${_statec_old_${_statec_each}}")
        set("${_statec_each}" "${_statec_value}" PARENT_SCOPE)
      endif()
    endforeach()
  endif()
endmacro()

# Defines statec::runtime, once. An installed package holds the runtime; a checkout has it on top.
function(statec_add_runtime)
  if(TARGET statec::runtime)
    return()
  endif()
  get_filename_component(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime" ABSOLUTE)
  if(NOT EXISTS "${folder}/statec.c")
    get_filename_component(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../runtime" ABSOLUTE)
  endif()
  # The linker takes the files for saves only if a machine has `save: true`.
  _statec_escape_glob(pattern "${folder}")
  file(GLOB sources CONFIGURE_DEPENDS "${pattern}/statec*.[ch]")
  add_library(statec_runtime STATIC ${sources})
  target_include_directories(statec_runtime PUBLIC "$<BUILD_INTERFACE:${folder}>")
  add_library(statec::runtime ALIAS statec_runtime)
endfunction()

# The specs as absolute paths. Each must exist.
function(_statec_resolve_specs result)
  set(specs "")
  foreach(spec IN LISTS ARGN)
    get_filename_component(spec "${spec}" ABSOLUTE)
    if(spec MATCHES "[.]test[.]ya?ml$")
      continue() # a glob for specs also finds the scenarios beside them
    elseif(NOT EXISTS "${spec}")
      message(FATAL_ERROR "statec: there is no spec at ${spec}")
    endif()
    list(APPEND specs "${spec}")
  endforeach()
  if(NOT specs)
    message(FATAL_ERROR "statec: ${ARGV1} holds scenarios, not a spec")
  endif()
  set(${result} "${specs}" PARENT_SCOPE)
endfunction()

function(_statec_refuse_shared_stems)
  set(stems "")
  foreach(spec IN LISTS ARGN)
    cmake_path(GET spec STEM LAST_ONLY stem)
    if(stem IN_LIST stems)
      message(FATAL_ERROR "statec: two specs of one library would both write ${stem}.c")
    endif()
    list(APPEND stems "${stem}")
  endforeach()
endfunction()

function(_statec_use_checked_in name checked_in)
  statec_python_advice(advice)
  foreach(stem IN LISTS ARGN)
    _statec_machine_files(files "${checked_in}" "${stem}")
    foreach(file IN LISTS files)
      if(NOT checked_in OR NOT EXISTS "${file}")
        cmake_path(GET file FILENAME file)
        message(FATAL_ERROR "statec: cannot generate ${file}. ${advice}")
      endif()
    endforeach()
    target_sources(${name} PRIVATE ${files})
  endforeach()
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${checked_in}>")

  get_property(said GLOBAL PROPERTY _STATEC_SAID_CHECKED_IN)
  if(NOT said)
    set_property(GLOBAL PROPERTY _STATEC_SAID_CHECKED_IN TRUE)
    cmake_path(GET checked_in FILENAME folder)
    message(STATUS
      "statec: building from the checked-in C in ${folder}/, so edits to specs have no effect. ${advice}")
  endif()
endfunction()
