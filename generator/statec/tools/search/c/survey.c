#include "survey.h"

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

static void report_spread(const Side *side, unsigned field)
{
    const uint32_t count = search_store_count();
    HarnessValue least = stored_value(side, count - 1, field), most = least;
    if (least.kind == HARNESS_NONE || least.kind >= HARNESS_TEXT) {
        return;
    }
    for (uint32_t i = 0; i < count; i += count / MOST_SAMPLES + 1) {
        const HarnessValue value = stored_value(side, i, field);
        least = harness_as_real(value) < harness_as_real(least) ? value : least;
        most = harness_as_real(value) > harness_as_real(most) ? value : most;
    }
    wire_begin("spread", field);
    wire_put_value(least);
    wire_put_value(most);
    wire_end();
}

void search_survey(bool with_spreads)
{
    const Side *first = &search_problem.sides[0];
    for (unsigned i = 1; search_problem.side_count == 1 && i <= first->adapter->states; i++) {
        report_rest(first, i);
    }
    for (unsigned i = 0; with_spreads && i < search_problem.fields.count; i++) {
        report_spread(first, search_problem.fields.items[i].in[0]);
    }
}
