# statec_add_library(NAME SPECS spec.yaml... [CHECKED_IN dir])
#
# Makes the static library NAME from the specs, generating their C at build time. Linking it brings
# the generated headers, the specs' own folders (for their `include`s) and statec::runtime.
#
# With CHECKED_IN, each build also copies the C that changed to `dir`, for review. Where the
# generator cannot run, the library is built from that copy.
#
# STATEC_PYTHON names the interpreter; by default it is the first one found that will do.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "statec needs CMake 3.21 or later")
endif()
cmake_policy(VERSION 3.21...3.31)

include("${CMAKE_CURRENT_LIST_DIR}/StatecPython.cmake")

# A macro, because a C++ project needs C enabled and CMake allows that in no function.
macro(statec_add_library)
  if(NOT CMAKE_C_COMPILER_LOADED)
    enable_language(C)
  endif()
  _statec_add_library(${ARGV})
endmacro()

function(_statec_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CHECKED_IN SPECS)
  if(NOT arg_SPECS OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: statec_add_library(NAME SPECS spec.yaml... [CHECKED_IN dir])")
  endif()
  _statec_resolve_specs(specs ${arg_SPECS})
  set(checked_in "")
  if(DEFINED arg_CHECKED_IN)
    get_filename_component(checked_in "${arg_CHECKED_IN}" ABSOLUTE)
  endif()

  statec_add_runtime()
  add_library(${name} STATIC)
  target_link_libraries(${name} PUBLIC statec::runtime)

  statec_find_python(python)
  if(python)
    _statec_generate_sources(${name} "${python}" "${checked_in}" ${specs})
  else()
    _statec_use_checked_in(${name} "${checked_in}" ${specs})
  endif()
  foreach(spec IN LISTS specs)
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
  add_library(statec_runtime STATIC "${folder}/statec.c" "${folder}/statec.h")
  target_include_directories(statec_runtime PUBLIC "$<BUILD_INTERFACE:${folder}>")
  add_library(statec::runtime ALIAS statec_runtime)
endfunction()

# The specs as absolute paths. Each must exist, and have a stem of its own to name its output.
function(_statec_resolve_specs result)
  set(specs "")
  set(stems "")
  foreach(spec IN LISTS ARGN)
    get_filename_component(spec "${spec}" ABSOLUTE)
    cmake_path(GET spec STEM LAST_ONLY stem)
    if(NOT EXISTS "${spec}")
      message(FATAL_ERROR "statec: there is no spec at ${spec}")
    elseif(stem IN_LIST stems)
      message(FATAL_ERROR "statec: two specs of one library would both write ${stem}.c")
    endif()
    list(APPEND specs "${spec}")
    list(APPEND stems "${stem}")
  endforeach()
  set(${result} "${specs}" PARENT_SCOPE)
endfunction()

function(_statec_generate_sources name python checked_in)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/statec_generated/${name}")
  set(stamps "")
  foreach(spec IN LISTS ARGN)
    cmake_path(GET spec STEM LAST_ONLY stem)
    _statec_add_rule("${spec}" "${folder}" "${stem}" "${python}" "${checked_in}")
    target_sources(${name} PRIVATE "${folder}/${stem}.c" "${folder}/${stem}.h")
    list(APPEND stamps "${folder}/${stem}.stamp")
  endforeach()
  # A target of its own, so that Make looks at the C only after the generator has run.
  add_custom_target(${name}_generate DEPENDS ${stamps})
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()

# The generator leaves a file alone if its text is the same, which spares recompiling it. So a stamp
# records the run, and the C is a byproduct. The checked-in copy is no output: `clean` would take it.
function(_statec_add_rule spec folder stem python checked_in)
  set(stamp "${folder}/${stem}.stamp")
  set(files "${folder}/${stem}.c" "${folder}/${stem}.h")
  set(watched "")
  set(copy "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(watched ${files}) # Make does not miss a deleted byproduct
  endif()
  if(checked_in)
    list(APPEND watched "${checked_in}/${stem}.c" "${checked_in}/${stem}.h")
    set(copy
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${checked_in}"
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${files} "${checked_in}")
  endif()
  _statec_write_depfile("${folder}/${stem}.d" "${stamp}" "${spec}" ${watched})
  _statec_generator_files(generator)
  get_filename_component(package_parent "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)

  # `-m` looks in the working folder first, so this copy of statec runs and no installed one.
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${files}
    COMMAND "${python}" -B -m statec generate "${spec}" -o "${folder}"
    ${copy}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${spec}" ${generator}
    DEPFILE "${folder}/${stem}.d"
    WORKING_DIRECTORY "${package_parent}"
    COMMENT "Generating ${stem}.c and ${stem}.h"
    VERBATIM)
endfunction()

# A missing file that a depfile lists makes the rule run again; in DEPENDS it would stop the build.
function(_statec_write_depfile path stamp)
  set(words "${stamp}:" ${ARGN})
  list(TRANSFORM words REPLACE "([ #])" "\\\\\\1")
  list(TRANSFORM words REPLACE "[$]" "$$")
  list(JOIN words " " rule)
  file(CONFIGURE OUTPUT "${path}" CONTENT "@rule@\n" @ONLY)
endfunction()

# The generator's modules and templates. No pattern matches Python's caches.
function(_statec_generator_files result)
  get_filename_component(package "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." ABSOLUTE)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${package}/*.py" "${package}/*.j2")
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

function(_statec_use_checked_in name checked_in)
  statec_python_advice(advice)
  foreach(spec IN LISTS ARGN)
    cmake_path(GET spec STEM LAST_ONLY stem)
    if(NOT checked_in OR NOT EXISTS "${checked_in}/${stem}.c" OR NOT EXISTS "${checked_in}/${stem}.h")
      message(FATAL_ERROR "statec: cannot generate ${stem}.c. ${advice}")
    endif()
    target_sources(${name} PRIVATE "${checked_in}/${stem}.c" "${checked_in}/${stem}.h")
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
