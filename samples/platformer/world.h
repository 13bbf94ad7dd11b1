/* All that moves. The machines decide, and this measures and carries out. */
#ifndef PLATFORMER_WORLD_H
#define PLATFORMER_WORLD_H

#include "archer.h"
#include "body.h"
#include "goblin.h"
#include "hero.h"
#include "ogre.h"
#include "warden.h"

enum {
    SHOTS = 16,
    SPARKS = 256
};

typedef struct World World;

typedef struct {
    Hero machine; /* first, so that a call can cast `self` */
    World *world;
    Body body;
    Vec foothold;    /* where it last stood */
    float steer;     /* from -1 to 1 */
    float stretch;   /* above zero at a jump, and below at a landing */
    float swing_age; /* seconds since the last swing began */
    uint32_t struck; /* a bit for each monster that this swing has hit */
} Player;

typedef struct {
    union { /* first, so that a call can cast `self` */
        Goblin goblin;
        Ogre ogre;
        Archer archer;
        Warden warden;
    } machine;
    World *world;
    const Post *post;
    Body body;
    const char *clip; /* what the machine last asked to play */
    float clip_age;
    float flash;
    int health;
} Foe;

typedef enum {
    NO_SHOT,
    ARROW,
    BOLT,
    WAVE
} ShotKind;

typedef struct {
    ShotKind kind;
    Vec at, velocity;
    int damage;
    float life;
} Shot;

typedef enum {
    DUST,
    EMBER,
    GLINT,
    MAGIC
} SparkKind;

typedef struct {
    SparkKind kind;
    Vec at, velocity;
    float life;
} Spark;

struct World {
    Player player;
    Foe foes[POSTS];
    Shot shots[SHOTS];
    Spark sparks[SPARKS];
    unsigned next_spark;
    uint32_t random;

    int lantern;     /* the last one that was lit */
    uint32_t gems;   /* a bit for each that was taken */
    uint32_t slain;  /* a bit for each post */
    uint32_t played; /* milliseconds */

    float time; /* seconds, for animation */
    bool gate_shut;
    float gate;   /* from 0, open, to 1 */
    float dawn;   /* from 0 to 1, once the warden is dead */
    float camera; /* the left edge of the view */
    float shake;
    float freeze; /* seconds for which all stands still, to give a blow weight */
};

void world_init(World *world);
/* Puts the hero at a place, and each monster that still lives at its post. */
void world_populate(World *world, Vec at, int health, int warden_health);
/* Moves all but the warden. Returns true if the hero has lit a lantern. */
bool world_step(World *world, uint32_t ms);
int world_gems(const World *world);
void world_shoot(World *world, Shot shot);
void world_burst(World *world, SparkKind kind, Vec at, int count, float speed);

void player_spawn(Player *player, World *world, Vec at, int health);
void player_step(Player *player, uint32_t ms);
/* Returns false if the hero cannot be hurt just now. */
bool player_hurt(Player *player, int damage, float from_x);

void foe_spawn(Foe *foe, World *world, const Post *post);
void foe_step(Foe *foe, float dt);
void foe_strike(Foe *foe, int damage, float direction);
void foe_play(Foe *foe, const char *clip);
bool foe_plays(const Foe *foe, const char *clip);

#endif
