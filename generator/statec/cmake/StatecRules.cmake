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
    _statec_add_rule("${spec}" "${folder}" "${stem}" "${statec}" "${checked_in}" "${ARGN}")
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
function(_statec_add_rule spec folder stem statec checked_in machines)
  set(output "${folder}/${stem}")
  set(stamp "${output}.stamp")
  _statec_machine_files(files "${folder}" "${stem}")
  set(watched "")
  set(options "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(watched ${files}) # Make would not notice that a byproduct was deleted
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
  # A missing file that a depfile lists makes the rule run again; in DEPENDS it would stop the build.
  list(TRANSFORM watched REPLACE "([ #])" "\\\\\\1")
  list(TRANSFORM watched REPLACE "[$]" "$$")
  list(JOIN watched " " watched)
  file(CONFIGURE OUTPUT "${output}.cmake" @ONLY CONTENT [[
set(statec [=[@statec@]=])
set(spec [=[@spec@]=])
set(machines [=[@machines@]=])
set(watched [=[@watched@]=])
]])
  # The script touches this file when CMake must configure again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${output}.rescan")
  if(NOT EXISTS "${output}.rescan")
    file(TOUCH "${output}.rescan")
  endif()
  _statec_generator_files(generator)

  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${files}
    COMMAND ${statec} generate "${spec}" -o "${folder}" ${options} --no-children
      --depfile "${output}.read" --depfile-target "${stamp}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/StatecAfterGenerating.cmake"
    DEPENDS "${spec}" ${generator}
    DEPFILE "${output}.d"
    COMMENT "Generating ${stem}.c and ${stem}.h"
    VERBATIM)
endfunction()

# The modules and templates that `statec generate` uses. No pattern matches Python's caches.
function(_statec_generator_files result)
  get_filename_component(package "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." ABSOLUTE)
  set(patterns *.py commands/_*.py commands/generate.py emit/templates/*.j2)
  foreach(stage IN ITEMS syntax expand model model/warnings plan cgen emit emit/saves)
    list(APPEND patterns ${stage}/*.py)
  endforeach()
  _statec_escape_glob(package "${package}")
  list(TRANSFORM patterns PREPEND "${package}/")
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  set(${result} "${files}" PARENT_SCOPE)
endfunction()
