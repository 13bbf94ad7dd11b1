/* The host of the Hero machine. Speeds are in tiles a second. */
#include "world.h"

#include <math.h>
#include <string.h>

#define RUN_SPEED 8.5f
#define DASH_SPEED 25.0f
#define JUMP_SPEED 20.0f
#define SWORD_DAMAGE 2

void hero_host_leap(Hero *self)
{
    Player *player = (Player *)self;
    player->body.velocity.y = -JUMP_SPEED;
    player->stretch = 0.3f;
    world_burst(player->world, DUST, player->body.at, 5, 3);
}

void hero_host_cut_jump(Hero *self)
{
    ((Player *)self)->body.velocity.y *= 0.45f;
}

void hero_host_knock_back(Hero *self)
{
    Player *player = (Player *)self;
    player->body.velocity = (Vec){-7 * player->body.facing, -11};
    player->world->shake = 0.5f;
    player->world->freeze = 0.08f;
    world_burst(player->world, EMBER, body_middle(&player->body), 12, 7);
}

void hero_host_play(Hero *self, const char *clip)
{
    Player *player = (Player *)self;
    if (strcmp(clip, "swing") == 0) {
        player->swing_age = 0;
        player->struck = 0;
    } else if (strcmp(clip, "dash") == 0) {
        player->body.facing = player->steer != 0 ? player->steer : player->body.facing;
        player->stretch = -0.3f;
    } else if (strcmp(clip, "ready") == 0) {
        world_burst(player->world, GLINT, body_middle(&player->body), 6, 3);
    } else if (strcmp(clip, "die") == 0) {
        player->world->shake = 0.7f;
        world_burst(player->world, EMBER, body_middle(&player->body), 50, 11);
    }
}

void player_spawn(Player *player, World *world, Vec at, int health)
{
    *player = (Player){.world = world, .body = body_at(at, (Vec){0.7f, 1.3f}), .swing_age = 1};
    player->foothold = at;
    hero_init(&player->machine);
    player->machine.data.health = health;
    hero_start(&player->machine);
}

bool player_hurt(Player *player, int damage, float from_x)
{
    /* The hero is thrown backwards, so it first turns to the blow. */
    const float facing = player->body.facing;
    player->body.facing = copysignf(1, from_x - player->body.at.x);
    const bool hurt = hero_on_hit(&player->machine, damage);
    if (!hurt) {
        player->body.facing = facing;
    }
    return hurt;
}

static void move(Player *player, float dt)
{
    const Hero *hero = &player->machine;
    Body *body = &player->body;
    /* Falling faster than rising makes a jump feel firm. */
    float gravity = body->velocity.y < 0 ? 62.0f : 80.0f;
    if (hero->show.dashing) {
        body->velocity = (Vec){DASH_SPEED * body->facing, 0};
        gravity = 0;
    } else if (hero->show.steering) {
        const float grip = body->on_ground ? 90.0f : 60.0f;
        const float speed = clamp(body->velocity.x, -RUN_SPEED, RUN_SPEED);
        body->velocity.x = approach(speed, RUN_SPEED * player->steer, grip * dt);
        if (player->steer != 0 && !hero->show.blade) {
            body->facing = player->steer;
        }
    }

    const float fall = body->velocity.y;
    body_move(body, gravity, dt);
    if (player->world->gate_shut) {
        body->at.x = fmaxf(body->at.x, GATE + 1 + body->size.x / 2);
    }
    if (body->on_ground) {
        player->foothold = body->at;
    }
    if (body->on_ground && fall > 10) {
        player->stretch = -0.3f;
        world_burst(player->world, DUST, body->at, 6, 3);
    }
}

static void cut(Player *player)
{
    const Body *body = &player->body;
    const Vec blade = vec_add(body_middle(body), (Vec){body->facing, -0.1f});
    for (int i = 0; i < POSTS; i++) {
        Foe *foe = &player->world->foes[i];
        if (foe->health > 0 && !(player->struck >> i & 1U) &&
            body_touches(&foe->body, blade, (Vec){1, 0.8f})) {
            player->struck |= 1U << i;
            foe_strike(foe, SWORD_DAMAGE, body->facing);
        }
    }
}

void player_step(Player *player, uint32_t ms)
{
    const float dt = (float)ms / 1000;
    Hero *hero = &player->machine;
    if (hero_is_in(hero, HERO_STATE_DEAD)) {
        return;
    }
    move(player, dt);
    hero->input.on_ground = player->body.on_ground;
    hero->input.rising = player->body.velocity.y < 0;
    hero_update(hero, ms);
    if (hero->show.blade) {
        cut(player);
    }
    player->stretch = approach(player->stretch, 0, 2 * dt);
    player->swing_age += dt;
}
