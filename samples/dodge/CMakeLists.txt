# The game itself needs no SDL, so its Check suite runs everywhere.
set(rules arena.c autopilot.c foe.c foe_enemy.c foe_hunter.c foe_sentry.c game.c world.c)
list(TRANSFORM rules PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set_property(GLOBAL PROPERTY DODGE_RULES ${rules} "${CMAKE_CURRENT_SOURCE_DIR}/../sdl/vec.h")

if(NOT TARGET sdl_game)
  return()
endif()

add_library(dodge_app STATIC ${rules} draw_arena.c draw_panels.c headless.c window.c)
target_include_directories(dodge_app PUBLIC .)
target_link_libraries(dodge_app PUBLIC
  dodge_machine enemy_machine hunter_machine sentry_machine sdl_game)

add_executable(dodge main.c)
target_link_libraries(dodge PRIVATE dodge_app)
