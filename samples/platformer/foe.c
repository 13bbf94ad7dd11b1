/* The host of the four machines that extend monster.yaml. */
#include "world.h"

#include <math.h>
#include <string.h>

#define GRAVITY 50.0f
#define LEAP_SECONDS 0.9f
#define RUSH_SPEED 17.0f

static const struct {
    Vec size;
    float speed;
    float recoil; /* the speed at which a blow throws it back */
} kinds[] = {
    [GOBLIN] = {{0.8f, 1.1f}, 4.5f, 9},
    [OGRE] = {{1.7f, 2.4f}, 2.2f, 5},
    [ARCHER] = {{0.7f, 1.5f}, 2, 6},
    [WARDEN] = {{2.2f, 3.2f}, 2.5f, 0},
};

/* The machines have the same members but are of four types, so each use is written once for all. */
#define FOR_MACHINE(foe, USE)                                                                      \
    switch ((foe)->post->kind) {                                                                   \
    case GOBLIN: USE(goblin); break;                                                               \
    case OGRE: USE(ogre); break;                                                                   \
    case ARCHER: USE(archer); break;                                                               \
    case WARDEN: USE(warden); break;                                                               \
    }

void foe_play(Foe *foe, const char *clip)
{
    foe->clip = clip;
    foe->clip_age = 0;
    if (foe_plays(foe, "clang")) {
        world_burst(foe->world, GLINT, body_middle(&foe->body), 10, 9);
    } else if (foe_plays(foe, "crash") || foe_plays(foe, "roar")) {
        foe->world->shake = 0.7f;
    } else if (foe_plays(foe, "die")) {
        foe->world->slain |= 1U << (foe->post - level_posts);
        const Vec size = foe->body.size;
        world_burst(foe->world, MAGIC, body_middle(&foe->body), (int)(20 * size.y), 5 * size.y);
    }
}

bool foe_plays(const Foe *foe, const char *clip)
{
    return strcmp(foe->clip, clip) == 0;
}

static void strike_player(Foe *foe, int damage)
{
    player_hurt(&foe->world->player, damage, foe->body.at.x);
}

static void shoot_at_player(Foe *foe, ShotKind kind, float speed, int damage)
{
    const Body *body = &foe->body;
    const Vec from =
        vec_add(body->at, (Vec){body->facing * body->size.x / 2, -0.7f * body->size.y});
    const float aim = vec_bearing(from, body_middle(&foe->world->player.body));
    const Vec velocity = vec_step((Vec){0, 0}, aim, speed);
    world_shoot(foe->world, (Shot){kind, from, velocity, damage, 3});
}

void goblin_host_play(Goblin *self, const char *clip)
{
    foe_play((Foe *)self, clip);
}

void goblin_host_hurt_player(Goblin *self, int damage)
{
    strike_player((Foe *)self, damage);
}

void ogre_host_play(Ogre *self, const char *clip)
{
    foe_play((Foe *)self, clip);
}

void ogre_host_hurt_player(Ogre *self, int damage)
{
    strike_player((Foe *)self, damage);
}

void archer_host_play(Archer *self, const char *clip)
{
    foe_play((Foe *)self, clip);
}

void archer_host_shoot(Archer *self, int damage)
{
    shoot_at_player((Foe *)self, ARROW, 12, damage);
}

void warden_host_play(Warden *self, const char *clip)
{
    foe_play((Foe *)self, clip);
}

void warden_host_shoot(Warden *self, int damage)
{
    shoot_at_player((Foe *)self, BOLT, 10, damage);
}

/* It lands where the hero stands now. */
void warden_host_leap(Warden *self)
{
    Foe *foe = (Foe *)self;
    const float way = foe->world->player.body.at.x - foe->body.at.x;
    foe->body.velocity = (Vec){way / LEAP_SECONDS, -GRAVITY * LEAP_SECONDS / 2};
    foe->body.on_ground = false;
}

void warden_host_shockwave(Warden *self)
{
    Foe *foe = (Foe *)self;
    const Vec from = {foe->body.at.x, FLOOR - 0.4f};
    world_shoot(foe->world, (Shot){WAVE, from, {-11, 0}, WARDEN_DAMAGE, 3});
    world_shoot(foe->world, (Shot){WAVE, from, {11, 0}, WARDEN_DAMAGE, 3});
    world_burst(foe->world, DUST, foe->body.at, 24, 8);
    foe->world->shake = 0.6f;
}

void foe_spawn(Foe *foe, World *world, const Post *post)
{
    *foe = (Foe){.world = world, .post = post, .body = body_at(post->at, kinds[post->kind].size)};
    foe->body.facing = -1;
#define START(name)                                                                                \
    name##_init(&foe->machine.name);                                                               \
    name##_start(&foe->machine.name);                                                              \
    foe->health = foe->machine.name.data.health
    FOR_MACHINE(foe, START)
}

void foe_strike(Foe *foe, int damage, float direction)
{
    const int before = foe->health;
#define HIT(name)                                                                                  \
    name##_on_hit(&foe->machine.name, damage);                                                     \
    foe->health = foe->machine.name.data.health
    FOR_MACHINE(foe, HIT)
    if (foe->health < before) {
        foe->flash = 0.12f;
        foe->body.velocity.x += direction * kinds[foe->post->kind].recoil;
        foe->world->freeze = 0.05f;
        foe->world->shake = 0.25f;
        world_burst(foe->world, MAGIC, body_middle(&foe->body), 8, 7);
    }
}

static bool in_torchlight(Vec at)
{
    for (int i = 0; i < TORCHES; i++) {
        if (vec_distance(at, level_torches[i]) < TORCH_LIGHT) {
            return true;
        }
    }
    return false;
}

static void move(Foe *foe, bool moving, float dt)
{
    const Warden *warden = foe->post->kind == WARDEN ? &foe->machine.warden : NULL;
    Body *body = &foe->body;
    const float way = foe->world->player.body.at.x - body->at.x;
    const bool fleeing = foe_plays(foe, "flee");
    if (moving || foe_plays(foe, "cast") || foe_plays(foe, "draw")) {
        body->facing = copysignf(1, fleeing ? -way : way);
    }
    if (warden != NULL && warden->show.rushing) {
        body->velocity.x = RUSH_SPEED * body->facing;
    } else if (body->on_ground) {
        const bool walks = moving && (fleeing || fabsf(way) > body->size.x / 2);
        const float speed = walks ? kinds[foe->post->kind].speed * body->facing : 0;
        body->velocity.x = approach(body->velocity.x, speed, (warden ? 200.0f : 35.0f) * dt);
    }

    /* A monster keeps to the floor of its post, and passes through planks. */
    body->velocity.y += GRAVITY * dt;
    body->at = vec_add(body->at, vec_scale(body->velocity, dt));
    body->at.x = clamp(body->at.x, foe->post->left, foe->post->right);
    body->on_ground = body->at.y >= foe->post->at.y;
    if (body->on_ground) {
        body->at.y = foe->post->at.y;
        body->velocity.y = 0;
    }
}

void foe_step(Foe *foe, float dt)
{
    if (foe->world->slain >> (foe->post - level_posts) & 1U) {
        return;
    }
    const Body *hero = &foe->world->player.body;
    const Body *body = &foe->body;
    Warden *warden = &foe->machine.warden;
    if (foe->post->kind == ARCHER) {
        foe->machine.archer.input.lit = in_torchlight(hero->at);
    } else if (foe->post->kind == WARDEN) {
        warden->input.on_ground = body->on_ground;
        warden->input.at_wall =
            body->facing < 0 ? body->at.x <= foe->post->left : body->at.x >= foe->post->right;
        if (warden->show.harmful && body_touches(body, body_middle(hero), (Vec){0.1f, 0.3f})) {
            strike_player(foe, WARDEN_DAMAGE);
        }
    }

    bool moving = false;
#define UPDATE(name)                                                                               \
    foe->machine.name.input.distance = vec_distance(hero->at, body->at);                           \
    name##_update(&foe->machine.name, dt);                                                         \
    moving = foe->machine.name.show.moving
    FOR_MACHINE(foe, UPDATE)
    move(foe, moving, dt);
}
