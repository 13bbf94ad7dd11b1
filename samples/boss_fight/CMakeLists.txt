if(UNIX)
  add_executable(boss_fight main.c game.c)
  target_link_libraries(boss_fight PRIVATE boss_fight_machine terminal_game)
endif()
