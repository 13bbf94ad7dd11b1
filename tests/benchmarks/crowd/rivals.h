/* What the generated enemy is measured against. */
#ifndef RIVALS_H
#define RIVALS_H

#ifdef HEAVY
#include "heavy.h"
#define WORK(self, field, work)                                                                    \
    ((self)->data.field += work((self)->data.field, (self)->input.distance))
#else
#include "mob.h"
#define WORK(self, field, work) ((void)0)
#endif

void by_hand_update(Mob *self, float dt);
void by_hand_update_all(Mob *mobs, size_t count, float dt);
void objects_update_all(Mob *mobs, size_t count, float dt);

#endif
