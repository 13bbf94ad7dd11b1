/* One round: the arena, and foes that grow in number. */
#ifndef WORLD_H
#define WORLD_H

#include "foe.h"

enum {
    MAX_FOES = 20,
    NEW_FOE_MS = 6000,
    SAFE_DISTANCE = 8 * TILE /* no foe appears nearer to the player */
};

typedef struct {
    Arena arena;
    Foe foes[MAX_FOES];
    int foe_count;
    uint32_t time;
} World;

/* Keeps only the random numbers, so that each round is a new one. */
void world_reset(World *world);
/* The world must have room for it. */
void world_add_foe(World *world, Vec point);
/* Returns the damage that the player met. */
int world_advance(World *world, Vec steering, uint32_t ms);

#endif
