/* The floor, and all on it that has no mind of its own: the player, the shots, and chance. */
#ifndef ARENA_H
#define ARENA_H

#include "vec.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SCREEN_WIDTH = 960,
    SCREEN_HEIGHT = 640,
    ARENA_TOP = 64, /* the time and the health are above it */
    TILE = 32,
    PLAYER_RADIUS = 10,
    SHOT_RADIUS = 4,
    MAX_SHOTS = 16
};
#define ARENA_CENTRE ((Vec){SCREEN_WIDTH / 2.0f, (ARENA_TOP + SCREEN_HEIGHT) / 2.0f})

typedef struct {
    Vec position;
    float heading;
} Shot;

typedef struct {
    uint32_t random;
    Vec player;
    bool player_moving;
    Shot shots[MAX_SHOTS];
    int shot_count;
    int damage; /* the worst that the player has met in this frame */
} Arena;

static inline float seconds(uint32_t ms)
{
    return (float)ms / 1000.0f;
}

/* The same seed gives the same numbers on every platform, which rand does not. */
float arena_random(Arena *arena, float low, float high);
Vec arena_random_point(Arena *arena);
/* The nearest point that is at least `margin` from every wall. */
Vec arena_keep_inside(Vec point, float margin);

/* Only the direction of `steering` counts, so diagonals are no faster. */
void arena_move_player(Arena *arena, Vec steering, uint32_t ms);
/* Returns true, and notes the damage, if the circle touches the player. */
bool arena_hurt(Arena *arena, Vec centre, float radius, int damage);
void arena_shoot(Arena *arena, Vec from, float heading);
void arena_move_shots(Arena *arena, uint32_t ms);

#endif
