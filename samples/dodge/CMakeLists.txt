# The game itself needs no SDL, so its Check suite runs everywhere.
set(rules arena.c autopilot.c foe.c foe_enemy.c foe_hunter.c foe_sentry.c game.c world.c)
list(TRANSFORM rules PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set_property(GLOBAL PROPERTY DODGE_RULES ${rules})

find_package(SDL2 2.0.18 CONFIG QUIET) # the first with SDL_RenderGeometry
if(NOT SDL2_FOUND)
  if("$ENV{STATEC_FULL}")
    message(FATAL_ERROR "Dodge needs SDL2 2.0.18 or later (the package `libsdl2-dev`)")
  endif()
  message(STATUS "Skipping Dodge, which needs SDL2 2.0.18 or later (the package `libsdl2-dev`)")
  return()
endif()

add_library(dodge_app STATIC
  ${rules} draw_arena.c draw_panels.c font.c headless.c options.c save_file.c shapes.c window.c)
target_include_directories(dodge_app PUBLIC .)
target_include_directories(dodge_app SYSTEM PUBLIC ${SDL2_INCLUDE_DIRS})
target_link_libraries(dodge_app PUBLIC
  dodge_machine enemy_machine hunter_machine sentry_machine ${SDL2_LIBRARIES} $<$<BOOL:${UNIX}>:m>)

add_executable(dodge main.c)
target_link_libraries(dodge PRIVATE dodge_app)
