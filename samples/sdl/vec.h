/* Points, with y downwards, and angles in radians. This file needs no SDL. */
#ifndef VEC_H
#define VEC_H

#include <math.h>

#define FULL_TURN 6.2831853f

typedef struct {
    float x, y;
} Vec;

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_scale(Vec a, float factor)
{
    return (Vec){a.x * factor, a.y * factor};
}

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
