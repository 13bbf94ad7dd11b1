# A script that ends the rule for one spec: cmake -DBASE=FOLDER/STEM -P StatecAfterGenerating.cmake
# BASE.cmake sets `statec`, `spec`, `machines` and `watched`.

cmake_policy(VERSION 3.21...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/StatecFiles.cmake")
include("${BASE}.cmake")

# Its first line is the rule. One that has only the spec's own empty rule after it reads no more.
file(STRINGS "${BASE}.read" rules ENCODING UTF-8)
list(LENGTH rules count)
if(count GREATER 2)
  _statec_list_files(needed bases "${statec}" "${spec}")
  list(REMOVE_ITEM needed ${machines})
endif()
if(needed OR count EQUAL 0)
  file(TOUCH "${BASE}.rescan") # which makes the next build configure first
  message(FATAL_ERROR "statec: ${spec} has changed which machines get C; run the build once more")
endif()

list(GET rules 0 rule)
file(WRITE "${BASE}.d" "${rule} ${watched}\n")
file(TOUCH "${BASE}.stamp")
