/* What each state of the heavy enemy does besides: a few dozen operations of its own. */
#ifndef WORK_H
#define WORK_H

/* A smooth step, and a fraction that keeps any value within -1 and 1. */
static inline float ease(float t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

static inline float squash(float value)
{
    return value / (1 + value * value);
}

static inline float work_breathe(float energy, float distance)
{
    return ease(squash(energy)) * 0.01f + ease(distance * 0.02f) * 0.002f;
}

static inline float work_stroll(float x, float distance)
{
    return ease(squash(x - distance)) * 0.01f - ease(distance * 0.03f) * squash(x) * 0.02f;
}

static inline float work_steer(float x, float distance)
{
    const float lead = squash(distance - x);
    return ease(lead) * 0.03f + ease(1 - distance * 0.05f) * lead * 0.01f;
}

static inline float work_swing(float energy, float distance)
{
    return ease(distance * 0.1f) * squash(energy) * 0.02f - ease(squash(distance)) * 0.01f;
}

#endif
