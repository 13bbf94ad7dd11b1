#include "tours.h"

#include <stdlib.h>

#include "choices.h"
#include "host.h"
#include "statec_wire.h"
#include "step.h"
#include "store.h"

enum {
    LONGEST_TOUR = 40,  /* steps after which a run is not extended, so that it stays readable */
    MOST_TRIES = 200000 /* to extend a run once */
};

/* A state near the end of a run. The step's `from` is an index into `nearby`. */
typedef struct {
    uint32_t state;
    Origin step;
} Nearby;

static bool *is_wanted; /* by mark: the search reached it, and no run has yet */
static Nearby *nearby;
static uint32_t *last_visit, visit; /* by state */
static unsigned length;             /* of the current run */

static bool has_wanted(bool just_now)
{
    for (unsigned mark = 0; mark < search_mark_count(); mark++) {
        if (is_wanted[mark] && (!just_now || search_just_marked(mark))) {
            return true;
        }
    }
    return false;
}

static void take(Origin step)
{
    search_report_step(step);
    length++;
    for (unsigned mark = 0; mark < search_mark_count(); mark++) {
        is_wanted[mark] &= !search_just_marked(mark);
    }
}

/* Takes the way from nearby[0] to nearby[last.from], and then `last`. */
static void take_nearby(Origin last)
{
    uint32_t count = 1;
    for (uint32_t i = last.from; i > 0; i = nearby[i].step.from) {
        count++;
    }
    Origin *path = wire_allocate(count, sizeof *path);
    for (uint32_t i = count; i > 0; i--) {
        path[i - 1] = last;
        path[i - 1].from = nearby[last.from].state;
        last = nearby[last.from].step;
    }
    for (uint32_t i = 0; i < count; i++) {
        take(path[i]);
    }
    free(path);
}

/* Goes on from a state by the fewest steps that reach something new. Returns false if there are
   none within so many tries. */
static bool extend(uint32_t from, uint64_t tries)
{
    uint32_t count = 1;
    nearby[0].state = from;
    last_visit[from] = ++visit;
    for (uint32_t i = 0; i < count; i++) {
        const bool has_started = nearby[i].state != 0;
        const uint32_t actions = has_started ? search_problem.action_count : 1;
        for (Origin step = {i, has_started, 0}; step.action < actions; step.action++) {
            if (search_problem.actions[step.action].kind == ACTION_STOP) {
                continue;
            }
            search_step_prepare(nearby[i].state, step.action);
            step.way = 0;
            do {
                if (tries-- == 0) {
                    return false;
                }
                const bool is_fine = search_step_again() == OUTCOME_FINE;
                if (is_fine && has_wanted(true)) {
                    take_nearby(step);
                    return true;
                }
                const uint32_t to = is_fine ? search_store_find(search_state) : SEARCH_ABSENT;
                if (to != SEARCH_ABSENT && last_visit[to] != visit) {
                    last_visit[to] = visit;
                    nearby[count].state = to;
                    nearby[count++].step = step;
                }
                step.way++;
            } while (search_next_way());
        }
    }
    return false;
}

void search_report_tours(uint64_t tries)
{
    is_wanted = wire_allocate(search_mark_count(), sizeof *is_wanted);
    nearby = wire_allocate(search_store_count(), sizeof *nearby);
    last_visit = wire_allocate(search_store_count(), sizeof *last_visit);
    for (unsigned mark = 0; mark < search_mark_count(); mark++) {
        is_wanted[mark] = search_is_marked(mark);
    }
    while (has_wanted(false)) {
        wire_reply("tour", 0);
        length = 0;
        if (!extend(0, tries)) {
            return; /* the rest was reached only on the way to an allowed fault */
        }
        uint32_t end;
        do {
            end = search_store_find(search_state);
        } while (end != SEARCH_ABSENT && length < LONGEST_TOUR && has_wanted(false) &&
                 extend(end, MOST_TRIES));
    }
}
