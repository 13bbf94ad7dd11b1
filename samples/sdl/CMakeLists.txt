find_package(SDL2 2.0.18 CONFIG QUIET) # the first with SDL_RenderGeometry
if(NOT SDL2_FOUND)
  set(need "SDL2 2.0.18 or later (the package `libsdl2-dev`)")
  if("$ENV{STATEC_FULL}")
    message(FATAL_ERROR "The platformer and Dodge need ${need}")
  endif()
  message(STATUS "Skipping the platformer and Dodge, which need ${need}")
  return()
endif()

add_library(sdl_game STATIC display.c font.c program.c save_file.c shapes.c)
target_include_directories(sdl_game PUBLIC .)
target_include_directories(sdl_game SYSTEM PUBLIC ${SDL2_INCLUDE_DIRS})
target_link_libraries(sdl_game PUBLIC statec::runtime ${SDL2_LIBRARIES} $<$<BOOL:${UNIX}>:m>)
