# Runs the program DODGE as a user would. Pictures land in the working folder.
cmake_minimum_required(VERSION 3.21)

# Sets `output` to all that it printed.
function(dodge expected_status)
  execute_process(COMMAND "${DODGE}" ${ARGN} TIMEOUT 120
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status STREQUAL expected_status)
    message(FATAL_ERROR "dodge ${ARGN} ended with ${status}, not ${expected_status}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Nothing matches '${pattern}' in:\n${text}")
  endif()
endfunction()

# Sets `round` to the log and `picture` to the hash of the last frame.
macro(play)
  file(REMOVE dodge.bmp)
  dodge(0 ${ARGN} --screenshot dodge.bmp)
  string(REGEX REPLACE "^seed [0-9]+" "" round "${output}")
  file(SHA256 dodge.bmp picture)
  file(REMOVE dodge.bmp)
endmacro()

play(--seed 1)
set(first_round "${round}")
set(first_picture "${picture}")
expect("${round}" "Dodge: BestTime, health 0\n$")
play(--seed 1)
if(NOT round STREQUAL first_round OR NOT picture STREQUAL first_picture)
  message(FATAL_ERROR "One seed gave two different games")
endif()
play(--seed 2)
if(round STREQUAL first_round OR picture STREQUAL first_picture)
  message(FATAL_ERROR "Two seeds gave the same game")
endif()

# Between them, a few rounds take every kind of enemy through every state.
set(rounds "")
foreach(seed RANGE 1 8)
  dodge(0 --headless --seed ${seed})
  string(APPEND rounds "${output}")
endforeach()
foreach(seen IN ITEMS Enemy:Idle Enemy:Patrol Enemy:Attack Hunter:Stand Hunter:Wander Hunter:Chase
                      Hunter:Attack Sentry:Watch Sentry:Listen Sentry:Aim Sentry:Reload)
  string(REPLACE ":" " [0-9]+: " pattern "${seen}")
  expect("${rounds}" "${pattern}")
endforeach()

dodge(0 --frames 0)
expect("${output}" "Dodge: Title")
dodge(0 --seed 1 --frames 188)
expect("${output}" " 1.504  Dodge: Exposed, health 5\n$")
dodge(1 --frames 0 --screenshot no/such/folder.bmp)
expect("${output}" "dodge: .*no/such/folder.bmp")
foreach(mistake IN ITEMS --seed "--seed;-1" "--seed;4294967296" "--frames;1x" --screenshot --fast)
  dodge(2 ${mistake})
  expect("${output}" "usage: dodge")
endforeach()
