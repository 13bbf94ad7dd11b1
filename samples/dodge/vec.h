/* Points in pixels, with y downwards, and angles in radians. */
#ifndef VEC_H
#define VEC_H

#include <math.h>

#define FULL_TURN 6.2831853f

typedef struct {
    float x, y;
} Vec;

static inline Vec vec_step(Vec from, float angle, float length)
{
    return (Vec){from.x + cosf(angle) * length, from.y + sinf(angle) * length};
}

static inline float vec_distance(Vec a, Vec b)
{
    return hypotf(b.x - a.x, b.y - a.y);
}

static inline float vec_bearing(Vec from, Vec to)
{
    return atan2f(to.y - from.y, to.x - from.x);
}

/* The shorter way round from one angle to another. */
static inline float angle_between(float from, float to)
{
    return remainderf(to - from, FULL_TURN);
}

static inline float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

#endif
