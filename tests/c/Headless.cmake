# For the scripts that run the program GAME.

# Sets `output` to all that it printed.
function(game expected_status)
  execute_process(COMMAND "${GAME}" ${ARGN} TIMEOUT 120
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status STREQUAL expected_status)
    message(FATAL_ERROR "${GAME} ${ARGN} ended with ${status}, not ${expected_status}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Nothing matches '${pattern}' in:\n${text}")
  endif()
endfunction()
