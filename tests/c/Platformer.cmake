if(TARGET platformer)
  add_executable(test_platformer_game platformer_game.c)
  target_link_libraries(test_platformer_game PRIVATE platformer_app check_main)
  add_test(NAME platformer_game COMMAND test_platformer_game)
  add_test(NAME platformer_headless
    COMMAND "${CMAKE_COMMAND}" -DGAME=$<TARGET_FILE:platformer>
            -P "${CMAKE_CURRENT_SOURCE_DIR}/PlatformerHeadless.cmake")
endif()
