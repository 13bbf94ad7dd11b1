#include "autopilot.h"

/* Adds a push away from a threat, and sideways out of the line along which it points. */
static Vec avoid(Vec push, Vec player, Vec threat, float heading)
{
    const float away = vec_bearing(threat, player);
    const float nearness = 3.0f * TILE / fmaxf(vec_distance(threat, player), 1.0f);
    const float off_line = angle_between(heading, away);
    push = vec_step(push, away, nearness * nearness);
    if (fabsf(off_line) < 0.4f) {
        push = vec_step(push, heading + copysignf(FULL_TURN / 4, off_line), 2.0f * nearness);
    }
    return push;
}

Vec autopilot_steer(const World *world)
{
    const Arena *arena = &world->arena;
    const float pull = vec_distance(arena->player, ARENA_CENTRE) / SCREEN_HEIGHT;
    Vec push = vec_step((Vec){0}, vec_bearing(arena->player, ARENA_CENTRE), pull);
    for (int i = 0; i < world->foe_count; i++) {
        push = avoid(push, arena->player, world->foes[i].position, world->foes[i].heading);
    }
    for (int i = 0; i < arena->shot_count; i++) {
        push = avoid(push, arena->player, arena->shots[i].position, arena->shots[i].heading);
    }
    return hypotf(push.x, push.y) > 0.1f ? push : (Vec){0};
}
