/* The game with no display, as fast as it will go. */
#ifndef HEADLESS_H
#define HEADLESS_H

#include "game.h"

/* The autopilot plays one round, or `frames` of it, and each change of state is printed. With no
   frames, the game stays at its title. */
void play_headless(Game *game, uint32_t frames);

#endif
