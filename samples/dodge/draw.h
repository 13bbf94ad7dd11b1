/* Drawing reads the machines' `show` flags, and changes nothing. */
#ifndef DRAW_H
#define DRAW_H

#include "font.h"
#include "game.h"

#define NIGHT ((SDL_Color){13, 16, 28, 255})
#define FLOOR ((SDL_Color){21, 26, 43, 255})
#define GRID ((SDL_Color){29, 36, 58, 255})
#define GREY ((SDL_Color){139, 151, 184, 255})
#define WHITE ((SDL_Color){238, 242, 255, 255})
#define GREEN ((SDL_Color){94, 234, 170, 255})
#define AMBER ((SDL_Color){255, 184, 76, 255})
#define RED ((SDL_Color){255, 92, 122, 255})
#define BLUE ((SDL_Color){104, 178, 255, 255})

void draw_game(SDL_Renderer *out, const Game *game);

/* The parts of it. */
void draw_floor(SDL_Renderer *out);
void draw_world(SDL_Renderer *out, const World *world, bool shielded);
void draw_body(SDL_Renderer *out, FoeKind kind, Vec at, float heading);
SDL_Color foe_color(FoeKind kind);

#endif
