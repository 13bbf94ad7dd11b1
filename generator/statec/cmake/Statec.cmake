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

include("${CMAKE_CURRENT_LIST_DIR}/StatecCheckedIn.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StatecFiles.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StatecLanguages.cmake")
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
    set(read ${machines} ${bases})
  else()
    _statec_find_checked_in_stems(machines "${checked_in}" ${specs})
    _statec_find_named_files(read ${specs})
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
  else()
    _statec_use_checked_in(${name} "${checked_in}" ${machines})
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
