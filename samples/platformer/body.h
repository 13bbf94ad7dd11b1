/* A box that falls, and collides with the level. */
#ifndef PLATFORMER_BODY_H
#define PLATFORMER_BODY_H

#include "level.h"

typedef struct {
    Vec at; /* between the feet */
    Vec velocity;
    Vec size;
    float facing; /* 1 or -1 */
    bool on_ground;
} Body;

Body body_at(Vec at, Vec size);
void body_move(Body *body, float gravity, float dt);
Vec body_middle(const Body *body);
/* Whether the body comes within `reach` of a point, on both axes. */
bool body_touches(const Body *body, Vec point, Vec reach);
/* Moves a value towards a goal by at most `step`. */
float approach(float value, float goal, float step);

#endif
