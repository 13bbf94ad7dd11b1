/* The host of specs/hunter.yaml. Speeds are in pixels or radians a second. */
#include "foe.h"

#define STROLL_SPEED 65.0f
#define STROLL_WOBBLE 8.0f
#define CHASE_SPEED 175.0f /* slower than the player */
#define TURN_RATE 4.0f
#define STRIKE_RADIUS 80.0f
#define STRIKE_DAMAGE 2

void foe_start_hunter(Foe *foe)
{
    hunter_init(&foe->machine.hunter);
    hunter_start(&foe->machine.hunter);
}

void foe_update_hunter(Foe *foe, uint32_t ms)
{
    foe->machine.hunter.input.distance = foe_distance_to_player(foe) / TILE;
    hunter_update(&foe->machine.hunter, ms);
}

void hunter_host_pick_heading(Hunter *self)
{
    Foe *foe = (Foe *)self;
    foe->heading = vec_bearing(foe->position, arena_random_point(foe->arena));
}

void hunter_host_stroll(Hunter *self, uint32_t ms)
{
    Foe *foe = (Foe *)self;
    foe->heading += arena_random(foe->arena, -STROLL_WOBBLE, STROLL_WOBBLE) * seconds(ms);
    foe->speed = STROLL_SPEED;
}

/* The game has no sound, so the growl is a glare. */
void hunter_host_growl(Hunter *self)
{
    Foe *foe = (Foe *)self;
    foe->heading = foe_bearing_to_player(foe);
}

void hunter_host_pursue(Hunter *self, uint32_t ms)
{
    Foe *foe = (Foe *)self;
    foe_turn_towards(foe, foe_bearing_to_player(foe), TURN_RATE * seconds(ms));
    foe->speed = CHASE_SPEED;
}

void hunter_host_halt(Hunter *self)
{
    ((Foe *)self)->speed = 0.0f;
}

void hunter_host_wind_up(Hunter *self)
{
    ((Foe *)self)->danger_radius = STRIKE_RADIUS;
}

void hunter_host_strike(Hunter *self)
{
    Foe *foe = (Foe *)self;
    foe->struck = true;
    arena_hurt(foe->arena, foe->position, foe->danger_radius, STRIKE_DAMAGE);
}

void hunter_host_recover(Hunter *self)
{
    Foe *foe = (Foe *)self;
    foe->struck = false;
    foe->danger_radius = 0.0f;
}
