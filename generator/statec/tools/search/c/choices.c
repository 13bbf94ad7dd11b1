#include "choices.h"

#include "statec_wire.h"

typedef struct {
    unsigned chosen, count;
} Wheel;

bool search_telling;

static Wheel *wheels;
static size_t set;  /* wheels whose position is given */
static size_t used; /* wheels that this step has asked for */

void search_choices_open(size_t most)
{
    wheels = wire_allocate(most, sizeof *wheels);
}

void search_first_way(void)
{
    set = used = 0;
}

bool search_next_way(void)
{
    set = used;
    used = 0;
    while (set > 0 && ++wheels[set - 1].chosen >= wheels[set - 1].count) {
        set--;
    }
    return set > 0;
}

unsigned search_choose(unsigned count)
{
    if (count < 2) {
        return 0;
    }
    Wheel *wheel = &wheels[used];
    /* The second test is for host code with a memory of its own, which may not repeat itself. */
    if (used++ >= set || wheel->chosen >= count) {
        wheel->chosen = 0;
    }
    wheel->count = count;
    return wheel->chosen;
}

void search_tell(const char *word, unsigned owner, unsigned index)
{
    if (search_telling) {
        wire_reply_value(word, owner, harness_integer(HARNESS_UNSIGNED, index));
    }
}
