#include "world.h"

/* A sentry never moves, so two that began together would hide each other for good. */
static bool has_room(const World *world, Vec point)
{
    for (int i = 0; i < world->foe_count; i++) {
        if (vec_distance(point, world->foes[i].position) < 3 * TILE) {
            return false;
        }
    }
    return vec_distance(point, world->arena.player) >= SAFE_DISTANCE;
}

void world_add_foe(World *world, Vec point)
{
    static const FoeKind order[] = {FOE_ENEMY, FOE_HUNTER, FOE_SENTRY, FOE_ENEMY, FOE_HUNTER};
    const FoeKind kind = order[(size_t)world->foe_count % (sizeof order / sizeof *order)];
    foe_place(&world->foes[world->foe_count++], kind, &world->arena, point);
}

/* If the point that it draws will not do, the next frame tries another. */
static void try_to_add_foe(World *world)
{
    const Vec point = arena_random_point(&world->arena);
    if (has_room(world, point)) {
        world_add_foe(world, point);
    }
}

void world_reset(World *world)
{
    *world = (World){.arena = {.random = world->arena.random, .player = ARENA_CENTRE}};
}

int world_advance(World *world, Vec steering, uint32_t ms)
{
    world->time += ms;
    const int foes_due = FOE_KINDS + (int)(world->time / NEW_FOE_MS);
    if (world->foe_count < foes_due && world->foe_count < MAX_FOES) {
        try_to_add_foe(world);
    }

    world->arena.damage = 0;
    arena_move_player(&world->arena, steering, ms);
    for (int i = 0; i < world->foe_count; i++) {
        foe_advance(&world->foes[i], ms);
    }
    arena_move_shots(&world->arena, ms);
    return world->arena.damage;
}
