include(Suites.cmake)
if(NOT TARGET check_main)
  return()
endif()

# Suites that need more than the default. See add_suite in Suites.cmake.
foreach(game IN ITEMS tap_race boss_fight)
  add_suite(${game} SOURCES ../../samples/${game}/game.c ../../samples/terminal/screen.c)
endforeach()
add_suite(runtime_threads SANITIZER thread)
add_suite(runtime_trace DEFINES STATEC_TRACE MACHINES boss_fight)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.c)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "^test_(.*)[.]c$" "\\1" stem "${source}")
  if(NOT TARGET test_${stem})
    add_suite(${stem})
  endif()
endforeach()
