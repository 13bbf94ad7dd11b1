/* What the generated enemy is measured against. */
#ifndef RIVALS_H
#define RIVALS_H

#include "mob.h"

void by_hand_update(Mob *self, float dt);
void by_hand_update_all(Mob *mobs, size_t count, float dt);
void objects_update_all(Mob *mobs, size_t count, float dt);

#endif
