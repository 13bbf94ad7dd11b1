# Every folder here with a CMakeLists.txt is built, and its programs land on top of the build folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>") # whatever the configuration

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
# The games in a window ask whether sdl/ found SDL, so that goes first.
set(sdl ${lists})
list(FILTER sdl INCLUDE REGEX "/sdl/CMakeLists.txt$")
list(PREPEND lists ${sdl})
list(REMOVE_DUPLICATES lists)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH sample)
  add_subdirectory("${sample}")
endforeach()
