#include "body.h"

#include <math.h>

#define FASTEST_FALL 26.0f

Body body_at(Vec at, Vec size)
{
    return (Body){.at = at, .size = size, .facing = 1, .on_ground = true};
}

void body_move(Body *body, float gravity, float dt)
{
    const Vec before = body->at;
    const float half = body->size.x / 2;
    body->velocity.y = fminf(body->velocity.y + gravity * dt, FASTEST_FALL);
    body->at = vec_add(before, vec_scale(body->velocity, dt));
    body->on_ground = false;

    for (int i = 0; i < LEDGES; i++) {
        const Ledge *ledge = &level_ledges[i];
        if (body->at.x <= ledge->left - half || body->at.x >= ledge->right + half ||
            body->at.y < ledge->top) {
            continue;
        }
        /* A jump that just misses the corner of a rock still lands on it. */
        const float grace = ledge->plank ? 0 : 0.2f;
        if (before.y <= ledge->top + grace) {
            body->at.y = ledge->top;
            body->velocity.y = fminf(body->velocity.y, 0);
            body->on_ground = body->velocity.y >= 0;
        } else if (!ledge->plank) {
            const bool from_left = before.x < (ledge->left + ledge->right) / 2;
            body->at.x = from_left ? ledge->left - half : ledge->right + half;
            body->velocity.x = 0;
        }
    }
}

Vec body_middle(const Body *body)
{
    return (Vec){body->at.x, body->at.y - body->size.y / 2};
}

bool body_touches(const Body *body, Vec point, Vec reach)
{
    const Vec middle = body_middle(body);
    return fabsf(point.x - middle.x) < body->size.x / 2 + reach.x &&
           fabsf(point.y - middle.y) < body->size.y / 2 + reach.y;
}

float approach(float value, float goal, float step)
{
    return value < goal ? fminf(value + step, goal) : fmaxf(value - step, goal);
}
