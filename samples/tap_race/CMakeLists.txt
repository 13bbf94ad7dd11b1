if(UNIX)
  add_executable(tap_race main.c game.c)
  target_link_libraries(tap_race PRIVATE tap_race_machine terminal_game)
endif()
