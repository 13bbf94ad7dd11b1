/* The enemy as the State pattern: each state's frame is a function, found in a table. */
#include "rivals.h"

static void idle(Mob *self, float dt)
{
    self->data.energy += dt;
    WORK(self, energy, work_breathe);
    if (self->input.distance < 30) {
        self->state = MOB_STATE_WANDER;
    }
}

static void wander(Mob *self, float dt)
{
    self->data.x += 0.5f * dt;
    WORK(self, x, work_stroll);
    if (self->input.distance < 20) {
        self->state = MOB_STATE_CHASE;
    } else if (self->input.distance >= 30) {
        self->state = MOB_STATE_IDLE;
    }
}

static void chase(Mob *self, float dt)
{
    self->data.x += 2 * dt;
    self->data.energy -= dt;
    WORK(self, x, work_steer);
    if (self->input.distance < 10) {
        self->state = MOB_STATE_ATTACK;
    } else if (self->input.distance >= 20) {
        self->state = MOB_STATE_WANDER;
    }
}

static void attack(Mob *self, float dt)
{
    self->data.energy -= 3 * dt;
    WORK(self, energy, work_swing);
    if (self->input.distance >= 10) {
        self->state = MOB_STATE_CHASE;
    }
}

void objects_update_all(Mob *mobs, size_t count, float dt)
{
    static void (*const frames[])(Mob *, float) = {NULL, idle, wander, chase, attack};
    for (size_t i = 0; i < count; i++) {
        frames[mobs[i].state](&mobs[i], dt);
    }
}
