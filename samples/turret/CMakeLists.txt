include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  message(STATUS "Skipping the turret, which needs a C++ compiler")
  unset(CMAKE_CXX_COMPILER CACHE) # so that the next configure looks again
  return()
endif()
enable_language(CXX)

statec_add_library(turret_machine SPECS turret.yaml CPP MIN_COVERAGE 100)

add_executable(turret main.cpp)
target_link_libraries(turret PRIVATE turret_machine)
