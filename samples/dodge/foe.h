/* A foe is a machine, which decides, and a body, which the machine steers through its calls. */
#ifndef FOE_H
#define FOE_H

#include "arena.h"
#include "enemy.h"
#include "hunter.h"
#include "sentry.h"

enum {
    FOE_RADIUS = 14,
    ARRIVAL_MS = 1200, /* a new foe is only a harmless mark for this long */
    LUNGE_REACH = 270
};

typedef struct {
    float range;
    float half_angle;
} Sight;
#define ENEMY_SIGHT ((Sight){190.0f, 0.75f})
#define SENTRY_SIGHT ((Sight){300.0f, 0.3f})

typedef enum {
    FOE_ENEMY,
    FOE_HUNTER,
    FOE_SENTRY,
    FOE_KINDS
} FoeKind;

typedef struct Foe Foe;

struct SentryPost {
    Foe *foe;
    float spin; /* of the light, in radians a second */
};

struct Foe {
    /* First, so that the `self` of a call is also a pointer to the Foe. */
    union {
        Enemy enemy;
        Hunter hunter;
        Sentry sentry;
    } machine;
    FoeKind kind;
    Arena *arena;
    uint32_t age;
    Vec position;
    float heading;
    float speed;
    Vec waypoint;        /* an Enemy's */
    float danger_radius; /* of the blow that a Hunter is making */
    bool struck;         /* that blow has landed */
    SentryPost post;     /* a Sentry's */
};

void foe_place(Foe *foe, FoeKind kind, Arena *arena, Vec position);
void foe_advance(Foe *foe, uint32_t ms);
bool foe_has_arrived(const Foe *foe);
const char *foe_state_name(const Foe *foe);

/* For the three hosts. */
float foe_bearing_to_player(const Foe *foe);
float foe_distance_to_player(const Foe *foe);
bool foe_sees_player(const Foe *foe, Sight sight);
void foe_turn_towards(Foe *foe, float bearing, float most);

/* Each host sets up its machine, and for every frame writes the inputs and updates it. */
void foe_start_enemy(Foe *foe);
void foe_start_hunter(Foe *foe);
void foe_start_sentry(Foe *foe);
void foe_update_enemy(Foe *foe, uint32_t ms);
void foe_update_hunter(Foe *foe, uint32_t ms);
void foe_update_sentry(Foe *foe, uint32_t ms);

#endif
