cmake_minimum_required(VERSION 3.21...3.31)
project(door LANGUAGES C)
enable_testing()

# The `statec` command on the path says where its CMake module is.
execute_process(COMMAND statec cmakedir OUTPUT_VARIABLE hint OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(statec QUIET HINTS "${hint}" NO_CMAKE_FIND_ROOT_PATH)
if(NOT statec_FOUND)
  message(FATAL_ERROR "Put the statec command on the path, or set statec_DIR to its cmake folder.")
endif()

# Each build turns the spec into C, and keeps a copy in generated/ to read and to check in.
# CTest runs door.test.yaml.
statec_add_library(door_machine SPECS door.yaml CHECKED_IN generated)

add_executable(door main.c)
target_link_libraries(door PRIVATE door_machine)
