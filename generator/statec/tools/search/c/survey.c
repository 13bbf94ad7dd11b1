#include "survey.h"

#include <stdlib.h>

#include "frames.h"
#include "outside.h"
#include "statec_wire.h"
#include "store.h"

enum {
    MOST_SAMPLES = 65536 /* of the states, for a spread */
};

static void report_rest(const Side *side, unsigned state)
{
    uint32_t i = 1;
    while (i < search_store_count() && !side->adapter->is_in(search_store_state(i), state)) {
        i++;
    }
    wire_reply(i < search_store_count() ? "rested" : "busy", state);
}

static HarnessValue stored_value(const Side *side, uint32_t number, unsigned field)
{
    unsigned char *scratch = search_problem.initial; /* no longer needed */
    memcpy(scratch, search_store_state(number), search_problem.width);
    search_restore_outside(side, scratch);
    return side->adapter->read(scratch, field);
}

/* Without `numbers`, it takes a sample of all the states. */
static void report_spread(const Side *side, unsigned field, const uint32_t *numbers, uint32_t count)
{
    const uint32_t stride = numbers ? 1 : count / MOST_SAMPLES + 1;
    HarnessValue least = harness_none(), most = least;
    for (uint32_t i = 0; i < count; i += stride) {
        const HarnessValue value = stored_value(side, numbers ? numbers[i] : i, field);
        if (value.kind != HARNESS_NONE && value.kind < HARNESS_TEXT) {
            const bool is_first = least.kind == HARNESS_NONE;
            least = is_first || harness_as_real(value) < harness_as_real(least) ? value : least;
            most = is_first || harness_as_real(value) > harness_as_real(most) ? value : most;
        }
    }
    if (least.kind != HARNESS_NONE) {
        wire_begin("spread", field);
        wire_put_value(least);
        wire_put_value(most);
        wire_end();
    }
}

/* Reports each timer that ran while another did, with the most time that it then had left. */
static void report_overlaps(unsigned timers)
{
    double *longest = wire_allocate(timers, sizeof *longest);
    const uint32_t count = search_store_count();
    for (uint32_t i = 1; i < count; i += count / MOST_SAMPLES + 1) {
        unsigned running = 0;
        for (unsigned t = 0; t < timers; t++) {
            running += search_time_left(search_store_state(i), t) > 0;
        }
        for (unsigned t = 0; running > 1 && t < timers; t++) {
            const double left = search_time_left(search_store_state(i), t);
            longest[t] = left > longest[t] ? left : longest[t];
        }
    }
    for (unsigned t = 0; t < timers; t++) {
        if (longest[t] > 0) {
            wire_reply_value("overlap", t, harness_real(HARNESS_DOUBLE, longest[t]));
        }
    }
    free(longest);
}

void search_survey(bool with_spreads)
{
    const Side *first = &search_problem.sides[0];
    for (unsigned i = 1; search_problem.side_count == 1 && i <= first->adapter->states; i++) {
        report_rest(first, i);
    }
    for (unsigned i = 0; with_spreads && i < search_problem.fields.count; i++) {
        report_spread(first, search_problem.fields.items[i].in[0], NULL, search_store_count());
    }
    if (with_spreads) {
        report_overlaps(first->adapter->timers);
    }
}

void search_survey_of(const uint32_t *numbers, uint32_t count)
{
    const Side *first = &search_problem.sides[0];
    for (unsigned state = 1; state <= first->adapter->states; state++) {
        uint32_t active = 0;
        for (uint32_t i = 0; i < count; i++) {
            active += first->adapter->is_in(search_store_state(numbers[i]), state);
        }
        wire_reply(active > 0 ? "rested" : "busy", state);
        wire_reply(active == count ? "always" : "busy", state);
    }
    for (unsigned i = 0; i < search_problem.fields.count; i++) {
        report_spread(first, search_problem.fields.items[i].in[0], numbers, count);
    }
}
