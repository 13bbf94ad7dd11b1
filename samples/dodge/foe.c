#include "foe.h"

static const struct {
    void (*start)(Foe *foe);
    void (*update)(Foe *foe, uint32_t ms);
} hosts[FOE_KINDS] = {
    [FOE_ENEMY] = {foe_start_enemy, foe_update_enemy},
    [FOE_HUNTER] = {foe_start_hunter, foe_update_hunter},
    [FOE_SENTRY] = {foe_start_sentry, foe_update_sentry},
};

void foe_place(Foe *foe, FoeKind kind, Arena *arena, Vec position)
{
    *foe = (Foe){.kind = kind, .arena = arena, .position = position};
    foe->heading = arena_random(arena, 0.0f, FULL_TURN);
    hosts[kind].start(foe);
}

void foe_advance(Foe *foe, uint32_t ms)
{
    if (!foe_has_arrived(foe)) {
        foe->age += ms;
        return;
    }
    hosts[foe->kind].update(foe, ms);
    const Vec next = vec_step(foe->position, foe->heading, foe->speed * seconds(ms));
    foe->position = arena_keep_inside(next, FOE_RADIUS);
    arena_hurt(foe->arena, foe->position, FOE_RADIUS, 1);
}

bool foe_has_arrived(const Foe *foe)
{
    return foe->age >= ARRIVAL_MS;
}

const char *foe_state_name(const Foe *foe)
{
    switch (foe->kind) {
    case FOE_ENEMY: return enemy_state_name(enemy_state(&foe->machine.enemy));
    case FOE_HUNTER: return hunter_state_name(hunter_state(&foe->machine.hunter));
    default: return sentry_state_name(sentry_state(&foe->machine.sentry));
    }
}

float foe_bearing_to_player(const Foe *foe)
{
    return vec_bearing(foe->position, foe->arena->player);
}

float foe_distance_to_player(const Foe *foe)
{
    return vec_distance(foe->position, foe->arena->player);
}

bool foe_sees_player(const Foe *foe, Sight sight)
{
    return foe_distance_to_player(foe) <= sight.range &&
           fabsf(angle_between(foe->heading, foe_bearing_to_player(foe))) <= sight.half_angle;
}

void foe_turn_towards(Foe *foe, float bearing, float most)
{
    const float turn = clamp(angle_between(foe->heading, bearing), -most, most);
    foe->heading = remainderf(foe->heading + turn, FULL_TURN);
}
