#include "world.h"

#include <math.h>
#include <string.h>

/* From -1 to 1. Only sparks use it, so the same keys always give the same game. */
static float scatter(World *world)
{
    world->random = world->random * 1664525U + 1013904223U;
    return (float)(world->random >> 16U) / 32768 - 1;
}

void world_burst(World *world, SparkKind kind, Vec at, int count, float speed)
{
    for (int i = 0; i < count; i++) {
        const float angle = FULL_TURN / 2 * scatter(world);
        const float force = speed * (0.65f + 0.35f * scatter(world));
        const Vec velocity = vec_step((Vec){0, -speed / 3}, angle, force);
        world->sparks[world->next_spark++ % SPARKS] =
            (Spark){kind, at, velocity, 0.45f + 0.2f * scatter(world)};
    }
}

void world_shoot(World *world, Shot shot)
{
    for (int i = 0; i < SHOTS; i++) {
        if (world->shots[i].kind == NO_SHOT) {
            world->shots[i] = shot;
            return;
        }
    }
}

int world_gems(const World *world)
{
    int count = 0;
    for (int i = 0; i < GEMS; i++) {
        count += (int)(world->gems >> i & 1U);
    }
    return count;
}

static float camera_goal(const World *world)
{
    const Body *hero = &world->player.body;
    if (hero->at.x > GATE + 1) {
        return GATE;
    }
    return clamp(hero->at.x + 2 * hero->facing - VIEW_WIDTH / 2, 0, GATE);
}

void world_init(World *world)
{
    memset(world, 0, sizeof *world);
    world_populate(world, level_lanterns[0], HERO_HEALTH, WARDEN_HEALTH);
}

void world_populate(World *world, Vec at, int health, int warden_health)
{
    memset(world->shots, 0, sizeof world->shots);
    player_spawn(&world->player, world, at, health);
    for (int i = 0; i < POSTS; i++) {
        Foe *foe = &world->foes[i];
        foe_spawn(foe, world, &level_posts[i]);
        if (world->slain >> i & 1U) {
            foe->health = 0;
        } else if (i == WARDEN_POST) {
            foe->health = foe->machine.warden.data.health = warden_health;
        }
    }
    world->camera = camera_goal(world);
}

static bool in_rock(Vec at)
{
    for (int i = 0; i < LEDGES; i++) {
        const Ledge *ledge = &level_ledges[i];
        if (!ledge->plank && at.x > ledge->left && at.x < ledge->right && at.y > ledge->top) {
            return true;
        }
    }
    return false;
}

static void step_shot(World *world, Shot *shot, float dt)
{
    shot->at = vec_add(shot->at, vec_scale(shot->velocity, dt));
    shot->life -= dt;
    const bool hit = body_touches(&world->player.body, shot->at, (Vec){0.2f, 0.2f}) &&
                     player_hurt(&world->player, shot->damage, shot->at.x - shot->velocity.x);
    /* The warden's shots end at the gate, and with the warden. */
    const bool spent = shot->kind != ARROW && (shot->at.x < GATE + 1 || world->dawn > 0);
    if (hit || spent || shot->life <= 0 || in_rock(shot->at)) {
        world_burst(world, shot->kind == ARROW ? DUST : MAGIC, shot->at, 6, 4);
        shot->kind = NO_SHOT;
    }
}

/* Thorns, pits, gems and lanterns. Returns true if a lantern was lit. */
static bool touch_level(World *world)
{
    Player *player = &world->player;
    const Body *body = &player->body;
    if (body->at.y > VIEW_HEIGHT + 2) {
        hero_on_fall(&player->machine);
    }
    for (int i = 0; i < THORNS; i++) {
        const Ledge *thorns = &level_thorns[i];
        const Vec middle = {(thorns->left + thorns->right) / 2, thorns->top};
        if (body_touches(body, middle, (Vec){thorns->right - middle.x - 0.2f, 0.4f})) {
            player_hurt(player, 1, middle.x);
        }
    }
    for (int i = 0; i < GEMS; i++) {
        if (!(world->gems >> i & 1U) && body_touches(body, level_gems[i], (Vec){0.5f, 0.5f})) {
            world->gems |= 1U << i;
            world_burst(world, GLINT, level_gems[i], 10, 5);
        }
    }
    const int next = world->lantern + 1;
    if (next < LANTERNS && body->at.x > level_lanterns[next].x && hero_on_heal(&player->machine)) {
        world->lantern = next;
        world_burst(world, EMBER, vec_add(level_lanterns[next], (Vec){0.6f, -2}), 24, 7);
        return true;
    }
    return false;
}

bool world_step(World *world, uint32_t ms)
{
    const float dt = (float)ms / 1000;
    const bool under_way = world->dawn <= 0 && world->player.machine.data.health > 0;
    world->played += under_way ? ms : 0;
    world->time += dt;
    world->shake = approach(world->shake, 0, 2 * dt);
    world->freeze = approach(world->freeze, 0, dt);
    if (world->freeze > 0) {
        return false;
    }

    player_step(&world->player, ms);
    for (int i = 0; i < POSTS; i++) {
        Foe *foe = &world->foes[i];
        foe->clip_age += dt;
        foe->flash = approach(foe->flash, 0, dt);
        if (i != WARDEN_POST) {
            foe_step(foe, dt);
        }
    }
    for (int i = 0; i < SHOTS; i++) {
        if (world->shots[i].kind != NO_SHOT) {
            step_shot(world, &world->shots[i], dt);
        }
    }
    for (int i = 0; i < SPARKS; i++) {
        Spark *spark = &world->sparks[i];
        if (spark->life > 0) {
            spark->life -= dt;
            spark->velocity.y += 12 * dt;
            spark->at = vec_add(spark->at, vec_scale(spark->velocity, dt));
        }
    }

    world->gate = approach(world->gate, world->gate_shut ? 1 : 0, 3 * dt);
    if (world->slain >> WARDEN_POST & 1U) {
        world->dawn = approach(world->dawn, 1, dt / 3);
    }
    world->camera += (camera_goal(world) - world->camera) * 4 * dt;
    return touch_level(world);
}
