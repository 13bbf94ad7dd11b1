/* Drawing reads the machines' `show` flags, and changes nothing. */
#ifndef DRAW_H
#define DRAW_H

#include "font.h"
#include "game.h"

void draw_game(SDL_Renderer *out, const Game *game);

/* The parts of it. */
void draw_floor(SDL_Renderer *out);
void draw_world(SDL_Renderer *out, const World *world, bool shielded);
void draw_body(SDL_Renderer *out, FoeKind kind, Vec at, float heading);
SDL_Color foe_color(FoeKind kind);

#endif
