/* The boss fight's host: it owns the boss's health and draws the panel that the machine shows. */
#ifndef BOSS_FIGHT_GAME_H
#define BOSS_FIGHT_GAME_H

#include "boss_fight.h"
#include "screen.h"

/* Returns the machine, to be looked at. */
BossFight *game_start(void);
void game_update(bool space, float dt);
void game_draw(Screen *screen);

#endif
