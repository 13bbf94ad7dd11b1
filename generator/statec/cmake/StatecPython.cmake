# Finds an interpreter that can run the generator. Nothing here installs anything.

set(STATEC_PYTHON "" CACHE FILEPATH "The Python that runs statec; empty to search for one")

# Sets `result` to the interpreter, or to "". It searches anew at each configure, so that a build
# folder notices a virtual environment that was made or activated since.
function(statec_find_python result)
  get_property(searched GLOBAL PROPERTY _STATEC_PYTHON SET)
  if(NOT searched)
    _statec_search_python(python)
    set_property(GLOBAL PROPERTY _STATEC_PYTHON "${python}")
    set(_STATEC_LAST_PYTHON "${python}" CACHE INTERNAL "")
  endif()
  get_property(python GLOBAL PROPERTY _STATEC_PYTHON)
  set(${result} "${python}" PARENT_SCOPE)
endfunction()

# Sets `result` to the words that run this copy of statec, and no other that is installed; or to "".
function(_statec_command result)
  statec_find_python(python)
  set(command "")
  if(python)
    set(command "${python}" -B "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launch.py"
      "${CMAKE_BINARY_DIR}/CMakeFiles/statec_bytecode")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(_statec_search_python result)
  _statec_python_candidates(candidates)
  _statec_first_fit_python(python ${candidates})
  if(NOT python AND NOT STATEC_PYTHON)
    # pipx and uv put the command on the path, but not its Python.
    execute_process(COMMAND statec cmakedir --python
      OUTPUT_VARIABLE candidates OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET ENCODING UTF8)
    _statec_first_fit_python(python ${candidates})
  endif()
  set(${result} "${python}" PARENT_SCOPE)
endfunction()

function(_statec_first_fit_python result)
  set(${result} "" PARENT_SCOPE)
  foreach(python IN LISTS ARGN)
    execute_process(
      COMMAND "${python}" -B -c "import sys, jinja2, yaml; sys.exit(sys.version_info < (3, 10))"
      RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(${result} "${python}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

function(_statec_python_candidates result)
  if(STATEC_PYTHON)
    set(${result} "${STATEC_PYTHON}" PARENT_SCOPE)
    return()
  endif()
  # The generator runs on this computer, even in a build for another.
  find_program(_statec_python3 python3 NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  find_program(_statec_python python NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  _statec_venv_python(own "${CMAKE_BINARY_DIR}/venv")
  set(active "")
  if(DEFINED ENV{VIRTUAL_ENV})
    _statec_venv_python(active "$ENV{VIRTUAL_ENV}")
  endif()
  set(home "") # the environment into which this module was installed
  if(CMAKE_CURRENT_FUNCTION_LIST_DIR MATCHES "^(.*)/(Lib|lib(64)?/[^/]+)/site-packages/statec/cmake$")
    _statec_venv_python(home "${CMAKE_MATCH_1}")
  endif()
  set(candidates
    ${home} ${own} ${_STATEC_LAST_PYTHON} ${active} ${Python3_EXECUTABLE} ${Python_EXECUTABLE}
    ${_statec_python3} ${_statec_python})
  list(REMOVE_DUPLICATES candidates)
  set(${result} "${candidates}" PARENT_SCOPE)
endfunction()

function(_statec_venv_python result venv)
  file(TO_CMAKE_PATH "${venv}" venv)
  if(CMAKE_HOST_WIN32)
    set(${result} "${venv}/Scripts/python.exe" PARENT_SCOPE)
  else()
    set(${result} "${venv}/bin/python" PARENT_SCOPE)
  endif()
endfunction()

# What to tell someone for whom statec_find_python found nothing.
function(statec_python_advice result)
  set(venv "${CMAKE_BINARY_DIR}/venv")
  _statec_venv_python(python "${venv}")
  set(configure "cmake \"${CMAKE_BINARY_DIR}\"")
  set(lacking "")
  if(STATEC_PYTHON)
    set(lacking ", and STATEC_PYTHON (${STATEC_PYTHON}) is not that")
    string(APPEND configure " -DSTATEC_PYTHON=")
  endif()
  set(launcher python3)
  if(CMAKE_HOST_WIN32)
    set(launcher py)
  endif()
  string(CONCAT advice
    "The generator needs Python 3.10 or later with Jinja2 and PyYAML${lacking}. To get them:\n"
    "   ${launcher} -m venv \"${venv}\"\n"
    "   \"${python}\" -m pip install Jinja2 PyYAML\n"
    "   ${configure}")
  set(${result} "${advice}" PARENT_SCOPE)
endfunction()
