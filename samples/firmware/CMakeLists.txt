# A project of its own, for another processor: the desktop build passes it by.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  return()
endif()

cmake_minimum_required(VERSION 3.21...3.31)
set(CMAKE_TOOLCHAIN_FILE "${CMAKE_CURRENT_SOURCE_DIR}/cortex-m0.cmake" CACHE FILEPATH "The toolchain")
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "The build type")
project(button_firmware LANGUAGES C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -pedantic)

include(../../generator/statec/cmake/Statec.cmake)
statec_add_library(button_machine SPECS ../../specs/button.yaml)

add_library(firmware OBJECT main.c clock.c pin.c uart.c startup.c)
target_link_libraries(firmware PUBLIC button_machine)

# Two images of the same objects. The one for QEMU adds a script that presses the button.
add_executable(button)
add_executable(button_qemu finger.c script.c emulator.c)
target_link_libraries(button PRIVATE firmware)
target_link_libraries(button_qemu PRIVATE firmware)

# A third image runs the spec's scenarios. They bring their own copy of the machine and the runtime.
_statec_command(statec)
set(spec "${CMAKE_CURRENT_SOURCE_DIR}/../../specs/button")
set(emitted scenarios/button_scenarios.c scenarios/statec_scenarios.c scenarios/statec.c)
add_custom_command(OUTPUT ${emitted}
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER}"
    ${statec} test "${spec}.yaml" --emit-c scenarios
  DEPENDS "${spec}.yaml" "${spec}.test.yaml"
  VERBATIM)
add_executable(button_scenarios run_scenarios.c uart.c startup.c emulator.c ${emitted})
target_include_directories(button_scenarios PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/scenarios")
target_compile_definitions(button_scenarios PRIVATE STATEC_NO_MAIN)
target_compile_options(button_scenarios PRIVATE -ffreestanding)

set(layout "${CMAKE_CURRENT_SOURCE_DIR}/microbit.ld")
foreach(image IN ITEMS button button_qemu button_scenarios)
  target_link_options(${image} PRIVATE -nostartfiles -T "${layout}")
  set_target_properties(${image} PROPERTIES SUFFIX .elf LINK_DEPENDS "${layout}")
endforeach()

add_custom_command(TARGET button POST_BUILD
  COMMAND "${CMAKE_OBJCOPY}" -O ihex button.elf button.hex
  BYPRODUCTS button.hex
  VERBATIM)
