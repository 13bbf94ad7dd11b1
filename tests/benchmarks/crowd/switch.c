/* The enemy by hand. It borrows the generated struct, so that both run over the same memory. */
#include "rivals.h"

static inline void update(Mob *self, float dt)
{
    switch (self->state) {
    case MOB_STATE_IDLE:
        self->data.energy += dt;
        WORK(self, energy, work_breathe);
        if (self->input.distance < 30) {
            self->state = MOB_STATE_WANDER;
        }
        break;
    case MOB_STATE_WANDER:
        self->data.x += 0.5f * dt;
        WORK(self, x, work_stroll);
        if (self->input.distance < 20) {
            self->state = MOB_STATE_CHASE;
        } else if (self->input.distance >= 30) {
            self->state = MOB_STATE_IDLE;
        }
        break;
    case MOB_STATE_CHASE:
        self->data.x += 2 * dt;
        self->data.energy -= dt;
        WORK(self, x, work_steer);
        if (self->input.distance < 10) {
            self->state = MOB_STATE_ATTACK;
        } else if (self->input.distance >= 20) {
            self->state = MOB_STATE_WANDER;
        }
        break;
    case MOB_STATE_ATTACK:
        self->data.energy -= 3 * dt;
        WORK(self, energy, work_swing);
        if (self->input.distance >= 10) {
            self->state = MOB_STATE_CHASE;
        }
        break;
    default: break;
    }
}

void by_hand_update(Mob *self, float dt)
{
    update(self, dt);
}

void by_hand_update_all(Mob *mobs, size_t count, float dt)
{
    for (size_t i = 0; i < count; i++) {
        update(&mobs[i], dt);
    }
}
