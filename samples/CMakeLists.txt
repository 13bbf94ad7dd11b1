# Every folder here with a CMakeLists.txt is built, and its programs land on top of the build folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>") # whatever the configuration

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH sample)
  add_subdirectory("${sample}")
endforeach()
