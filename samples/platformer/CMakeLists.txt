if(NOT TARGET sdl_game)
  return()
endif()

# Objects, since a linker would drop from an archive the files that only the machines call.
add_library(platformer_app OBJECT
  autopilot.c body.c draw_figures.c draw_screens.c draw_world.c foe.c game.c level.c pen.c player.c
  window.c world.c)
target_include_directories(platformer_app PUBLIC .)
target_link_libraries(platformer_app PUBLIC
  platformer_machine hero_machine goblin_machine ogre_machine archer_machine warden_machine sdl_game)

add_executable(platformer main.c)
target_link_libraries(platformer PRIVATE platformer_app)
