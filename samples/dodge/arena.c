#include "arena.h"

#define PLAYER_SPEED 230.0f
#define SHOT_SPEED 340.0f

float arena_random(Arena *arena, float low, float high)
{
    arena->random = arena->random * 1664525U + 1013904223U;
    const uint32_t mixed = (arena->random ^ (arena->random >> 15)) * 2246822519U;
    return low + (high - low) * (float)(mixed >> 8) / (float)(1UL << 24);
}

Vec arena_random_point(Arena *arena)
{
    const float x = arena_random(arena, 2 * TILE, SCREEN_WIDTH - 2 * TILE);
    const float y = arena_random(arena, ARENA_TOP + 2 * TILE, SCREEN_HEIGHT - 2 * TILE);
    return (Vec){x, y};
}

Vec arena_keep_inside(Vec point, float margin)
{
    return (Vec){clamp(point.x, margin, SCREEN_WIDTH - margin),
                 clamp(point.y, ARENA_TOP + margin, SCREEN_HEIGHT - margin)};
}

void arena_move_player(Arena *arena, Vec steering, uint32_t ms)
{
    arena->player_moving = steering.x != 0.0f || steering.y != 0.0f;
    if (arena->player_moving) {
        const float heading = atan2f(steering.y, steering.x);
        const Vec next = vec_step(arena->player, heading, PLAYER_SPEED * seconds(ms));
        arena->player = arena_keep_inside(next, PLAYER_RADIUS);
    }
}

bool arena_hurt(Arena *arena, Vec centre, float radius, int damage)
{
    /* A graze is forgiven. */
    if (vec_distance(centre, arena->player) >= radius + 0.7f * PLAYER_RADIUS) {
        return false;
    }
    arena->damage = damage > arena->damage ? damage : arena->damage;
    return true;
}

void arena_shoot(Arena *arena, Vec from, float heading)
{
    if (arena->shot_count < MAX_SHOTS) {
        arena->shots[arena->shot_count++] = (Shot){from, heading};
    }
}

void arena_move_shots(Arena *arena, uint32_t ms)
{
    int kept = 0;
    for (int i = 0; i < arena->shot_count; i++) {
        Shot shot = arena->shots[i];
        shot.position = vec_step(shot.position, shot.heading, SHOT_SPEED * seconds(ms));
        const bool gone = vec_distance(shot.position, arena_keep_inside(shot.position, 0)) > 0.0f;
        if (!gone && !arena_hurt(arena, shot.position, SHOT_RADIUS, 1)) {
            arena->shots[kept++] = shot;
        }
    }
    arena->shot_count = kept;
}
