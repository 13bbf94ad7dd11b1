#ifndef WINDOW_H
#define WINDOW_H

#include "game.h"

/* Plays until the machine reaches Closed. On false, SDL_GetError says what failed. */
bool play_in_window(Game *game);

#endif
