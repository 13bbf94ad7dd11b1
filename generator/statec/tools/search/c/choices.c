#include "choices.h"

#include "statec_wire.h"

typedef struct {
    unsigned chosen, count;
} ChoicePoint;

bool search_reporting;

static ChoicePoint *points;
static size_t set;  /* points whose choice is fixed */
static size_t used; /* points that this step has asked for */

void search_choices_open(size_t most)
{
    points = wire_allocate(most, sizeof *points);
}

void search_first_way(void)
{
    set = used = 0;
}

bool search_next_way(void)
{
    set = used;
    used = 0;
    while (set > 0 && ++points[set - 1].chosen >= points[set - 1].count) {
        set--;
    }
    return set > 0;
}

unsigned search_choose(unsigned count)
{
    if (count < 2) {
        return 0;
    }
    ChoicePoint *point = &points[used];
    /* The second test is for host code that keeps state, and so may not repeat itself. */
    if (used++ >= set || point->chosen >= count) {
        point->chosen = 0;
    }
    point->count = count;
    return point->chosen;
}

void search_report(const char *word, unsigned owner, unsigned index)
{
    if (search_reporting) {
        wire_reply_value(word, owner, harness_integer(HARNESS_UNSIGNED, index));
    }
}
