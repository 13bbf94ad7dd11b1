# enable_language for use inside a function. It sets variables that the function's caller needs too,
# so this passes on each one that has changed.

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
