/* The tap race's host: it feeds the machine and draws the panel that the machine shows. */
#ifndef TAP_RACE_GAME_H
#define TAP_RACE_GAME_H

#include "screen.h"
#include "tap_race.h"

/* Returns the machine, to be looked at. */
const TapRace *game_start(void);
void game_update(bool space, float dt);
void game_draw(Screen *screen);

#endif
