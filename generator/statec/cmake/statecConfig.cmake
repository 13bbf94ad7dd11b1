# For find_package(statec). It defines statec_add_library; see Statec.cmake.

include("${CMAKE_CURRENT_LIST_DIR}/Statec.cmake")
if(CMAKE_C_COMPILER_LOADED)
  statec_add_runtime()
endif()
