#include "sentry.h"
#include <stdio.h>

bool sentry_host_scan(Sentry *self, SentryPost *post) { return self->input.noise > 8; }
void sentry_host_sweep(Sentry *self, SentryPost *post, uint32_t ms) {}
void sentry_host_turn_to_noise(Sentry *self, SentryPost *post, uint32_t ms) {}
void sentry_host_lock_on(Sentry *self, SentryPost *post) {}
void sentry_host_fire(Sentry *self, SentryPost *post) { puts("fire"); }

int main(void)
{
    Sentry sentry;
    statec_set_trace_handler(statec_trace_print, stdout);
    sentry_init(&sentry);
    sentry_start(&sentry);
    sentry_set_noise(&sentry, 9);
    for (int frame = 0; frame < 16; frame++) {
        sentry_update(&sentry, 100);
    }
    puts(sentry_state_name(sentry_state(&sentry)));
    return 0;
}
