/* The host of specs/enemy.yaml. Speeds are in pixels or radians a second. */
#include "foe.h"

#define LOOK_RATE 1.6f
#define TURN_RATE 5.0f
#define WALK_SPEED 80.0f
#define LUNGE_SPEED 440.0f
#define LUNGE_ACCELERATION 2400.0f

void foe_start_enemy(Foe *foe)
{
    enemy_init(&foe->machine.enemy);
    enemy_start(&foe->machine.enemy);
}

void foe_update_enemy(Foe *foe, uint32_t ms)
{
    Enemy *enemy = &foe->machine.enemy;
    enemy->input.sees_player = foe_sees_player(foe, ENEMY_SIGHT);
    enemy->input.at_waypoint = vec_distance(foe->position, foe->waypoint) < TILE;
    enemy_update(enemy, ms);
}

void enemy_host_look_around(Enemy *self, uint32_t ms)
{
    ((Foe *)self)->heading += LOOK_RATE * seconds(ms);
}

void enemy_host_pick_waypoint(Enemy *self)
{
    Foe *foe = (Foe *)self;
    foe->waypoint = arena_random_point(foe->arena);
}

void enemy_host_walk(Enemy *self, uint32_t ms)
{
    Foe *foe = (Foe *)self;
    foe_turn_towards(foe, vec_bearing(foe->position, foe->waypoint), TURN_RATE * seconds(ms));
    foe->speed = WALK_SPEED;
}

void enemy_host_aim(Enemy *self)
{
    Foe *foe = (Foe *)self;
    foe->heading = foe_bearing_to_player(foe);
}

void enemy_host_lunge(Enemy *self, uint32_t ms)
{
    Foe *foe = (Foe *)self;
    foe->speed = fminf(foe->speed + LUNGE_ACCELERATION * seconds(ms), LUNGE_SPEED);
}

void enemy_host_halt(Enemy *self)
{
    ((Foe *)self)->speed = 0.0f;
}
