# Ends the rule for one spec: cmake -DOUTPUT=FOLDER/STEM -P StatecAfterGenerating.cmake
# It checks that the library still has the same machines, then writes the depfile and the stamp.
# OUTPUT.cmake sets `statec`, `spec`, `machines` and `watched`.

cmake_policy(VERSION 3.21...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/StatecFiles.cmake")
include("${OUTPUT}.cmake")

# The generator's depfile has the rule, then a line for each file read. So more than two lines mean
# that the spec may have children, and none that it has become a base.
file(STRINGS "${OUTPUT}.read" rules ENCODING UTF-8)
list(LENGTH rules count)
if(count GREATER 2)
  _statec_list_files(needed bases "${statec}" "${spec}")
  list(REMOVE_ITEM needed ${machines})
endif()
if(needed OR count EQUAL 0)
  file(TOUCH "${OUTPUT}.rescan") # which makes the next build configure first
  message(FATAL_ERROR "statec: ${spec} has changed which machines get C; run the build once more")
endif()

list(GET rules 0 rule)
file(WRITE "${OUTPUT}.d" "${rule} ${watched}\n")
file(TOUCH "${OUTPUT}.stamp")
