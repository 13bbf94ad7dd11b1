# The build rules that turn specs into C.

function(_statec_machine_files result folder stem)
  set(files "${folder}/${stem}.c" "${folder}/${stem}.h")
  if(arg_CPP)
    list(APPEND files "${folder}/${stem}.hpp")
  endif()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

function(_statec_generate_sources name statec checked_in)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/statec_generated/${name}")
  set(stamps "")
  foreach(spec IN LISTS ARGN)
    cmake_path(GET spec STEM LAST_ONLY stem)
    _statec_add_rule("${spec}" "${folder}" "${stem}" "${statec}" "${checked_in}")
    _statec_machine_files(files "${folder}" "${stem}")
    target_sources(${name} PRIVATE ${files})
    list(APPEND stamps "${folder}/${stem}.stamp")
  endforeach()
  # A target of its own, so that Make looks at the C only after the generator has run.
  add_custom_target(${name}_generate DEPENDS ${stamps})
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()

# The generator leaves a file alone if its text is the same, which spares recompiling it. So a stamp
# records the run, and the C is a byproduct. The checked-in copy is no output: `clean` would take it.
function(_statec_add_rule spec folder stem statec checked_in)
  set(stamp "${folder}/${stem}.stamp")
  _statec_machine_files(files "${folder}" "${stem}")
  set(watched "")
  set(options "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(watched ${files}) # Make does not miss a deleted byproduct
  endif()
  if(checked_in)
    _statec_machine_files(copies "${checked_in}" "${stem}")
    list(APPEND watched ${copies})
    list(APPEND options --copy "${checked_in}") # the generator spares a file that is not its own
  endif()
  if(arg_CPP)
    list(APPEND options --cpp)
  endif()
  if(arg_WERROR)
    list(APPEND options --werror)
  endif()
  if(arg_LINE_DIRECTIVES)
    list(APPEND options --line-directives)
  endif()
  _statec_write_depfile("${folder}/${stem}.d" "${stamp}" "${spec}" ${watched})
  _statec_generator_files(generator)

  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${files}
    COMMAND ${statec} generate "${spec}" -o "${folder}" ${options}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${spec}" ${generator}
    DEPFILE "${folder}/${stem}.d"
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

# The modules and templates that `statec generate` uses. No pattern matches Python's caches.
function(_statec_generator_files result)
  get_filename_component(package "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." ABSOLUTE)
  set(patterns *.py commands/_*.py commands/generate.py emit/templates/*.j2)
  foreach(stage IN ITEMS syntax expand model model/warnings plan cgen emit)
    list(APPEND patterns ${stage}/*.py)
  endforeach()
  list(TRANSFORM patterns PREPEND "${package}/")
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set(${result} "${files}" PARENT_SCOPE)
endfunction()
