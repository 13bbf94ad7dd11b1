/* The host of specs/sentry.yaml. Rates are in radians a second. */
#include "foe.h"

#define SWEEP_RATE 0.8f
#define TURN_RATE 2.2f
#define HEARING 400.0f /* noise falls from 10 at the post to 0 at this distance */

void foe_start_sentry(Foe *foe)
{
    foe->post.foe = foe;
    foe->post.spin = arena_random(foe->arena, -1.0f, 1.0f) < 0.0f ? -SWEEP_RATE : SWEEP_RATE;

    Sentry *sentry = &foe->machine.sentry;
    sentry_init(sentry);
    sentry->data.post = &foe->post;
    /* Different periods keep the sentries from all scanning in the same frame. */
    sentry->data.scan_period += (int)arena_random(foe->arena, 0.0f, 5.0f);
    sentry_start(sentry);
}

void foe_update_sentry(Foe *foe, uint32_t ms)
{
    const float nearness = fmaxf(1.0f - foe_distance_to_player(foe) / HEARING, 0.0f);
    sentry_set_noise(&foe->machine.sentry, foe->arena->player_moving ? (int)(10 * nearness) : 0);
    sentry_update(&foe->machine.sentry, ms);
}

bool sentry_host_scan(Sentry *self, SentryPost *post)
{
    (void)self;
    return foe_sees_player(post->foe, SENTRY_SIGHT);
}

void sentry_host_sweep(Sentry *self, SentryPost *post, uint32_t ms)
{
    (void)self;
    post->foe->heading += post->spin * seconds(ms);
}

void sentry_host_turn_to_noise(Sentry *self, SentryPost *post, uint32_t ms)
{
    (void)self;
    foe_turn_towards(post->foe, foe_bearing_to_player(post->foe), TURN_RATE * seconds(ms));
}

void sentry_host_lock_on(Sentry *self, SentryPost *post)
{
    (void)self;
    post->foe->heading = foe_bearing_to_player(post->foe);
}

void sentry_host_fire(Sentry *self, SentryPost *post)
{
    (void)self;
    const Foe *foe = post->foe;
    arena_shoot(foe->arena, vec_step(foe->position, foe->heading, FOE_RADIUS), foe->heading);
}
