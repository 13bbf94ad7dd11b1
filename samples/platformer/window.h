#ifndef PLATFORMER_WINDOW_H
#define PLATFORMER_WINDOW_H

#include "display.h"
#include "game.h"

/* The keys and the picture of a Game. */
extern const Display game_display;

#endif
