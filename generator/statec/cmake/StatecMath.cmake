# Links the library `m` where the toolchain keeps <math.h>'s functions there, and nowhere else.
# It does not depend on the specs: any header of theirs may bring in <math.h>.

function(_statec_link_math name)
  if(NOT DEFINED STATEC_LINK_MATH)
    _statec_needs_math(needed)
    set(STATEC_LINK_MATH ${needed} CACHE BOOL "Link the library m with statec's machines")
  endif()
  if(STATEC_LINK_MATH)
    target_link_libraries(${name} PRIVATE -lm) # a bare `m` could name one of the project's targets
  endif()
endfunction()

function(_statec_needs_math result)
  if(MSVC)
    set(needed OFF)
  elseif(CMAKE_TRY_COMPILE_TARGET_TYPE STREQUAL "STATIC_LIBRARY")
    _statec_compiler_has_math(needed) # bare metal, where no trial program can be linked
  else()
    set(needed OFF)
    _statec_math_links(links_alone)
    if(NOT links_alone)
      _statec_math_links(needed m)
    endif()
  endif()
  set(${result} ${needed} PARENT_SCOPE)
endfunction()

function(_statec_math_links result)
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/statec_math")
  file(WRITE "${folder}/math.c"
    "#include <math.h>\nint main(void) { volatile double x = 2; return pow(x, sin(x)) > x; }\n")
  try_compile(_STATEC_MATH_LINKS "${folder}" "${folder}/math.c" LINK_LIBRARIES ${ARGN})
  set(${result} ${_STATEC_MATH_LINKS} PARENT_SCOPE)
  unset(_STATEC_MATH_LINKS CACHE)
endfunction()

# GCC prints the bare name back if it has no such file.
function(_statec_compiler_has_math result)
  set(${result} OFF PARENT_SCOPE)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
    execute_process(COMMAND "${CMAKE_C_COMPILER}" ${flags} -print-file-name=libm.a
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET ENCODING UTF8)
    if(IS_ABSOLUTE "${path}")
      set(${result} ON PARENT_SCOPE)
    endif()
  endif()
endfunction()
