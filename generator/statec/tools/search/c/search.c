/* Searches the states of a machine, or of two versions side by side, breadth first.
   engine.py is the other end. */
#include <stdlib.h>
#include <time.h>

#include "choices.h"
#include "frames.h"
#include "host.h"
#include "statec_wire.h"
#include "step.h"
#include "store.h"
#include "survey.h"
#include "tours.h"
#include "traps.h"

/* As in engine.py. */
typedef enum {
    END_FINISHED,
    END_FINDING,
    END_STATES,
    END_MEMORY,
    END_TIME
} End;

static uint64_t tries, next_report, dead_ends;
static uint32_t depth;    /* every sequence of this many steps is tried, start included */
static uint32_t searched; /* the states below this one have had all their steps */

static double seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void report(const char *word, uint64_t number)
{
    const uint64_t counts[] = {tries, search_steps, search_store_count(), depth, dead_ends};
    wire_begin(word, number);
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        wire_put_value(harness_integer(HARNESS_UNSIGNED, counts[i]));
    }
    wire_put_value(harness_real(HARNESS_DOUBLE, seconds()));
    wire_end();
}

static void report_counterexample(Origin last)
{
    uint32_t count = 1;
    for (uint32_t from = last.from; from > 0; from = search_store_origin(from).from) {
        count++;
    }
    Origin *path = wire_allocate(count, sizeof *path);
    path[count - 1] = last;
    for (uint32_t i = count - 1; i > 0; i--) {
        path[i - 1] = search_store_origin(path[i].from);
    }
    for (uint32_t i = 0; i < count; i++) {
        search_report_step(path[i]);
    }
    free(path);
}

/* The progress reports also let engine.py trace a crash or a hang to its step. */
static bool has_time(void)
{
    if (search_steps < next_report && tries < search_problem.watch_from) {
        return true;
    }
    next_report = search_steps + SEARCH_STEPS_A_REPORT;
    report("progress", 0);
    return seconds() < search_problem.max_seconds;
}

static End try_action(Origin origin)
{
    const bool leads_on = search_problem.actions[origin.action].kind != ACTION_STOP;
    search_step_prepare(origin.from, origin.action);
    do {
        if (!has_time()) {
            return END_TIME;
        }
        const Outcome outcome = tries++ == search_problem.suspect ? OUTCOME_FINDING : search_step();
        if (outcome == OUTCOME_FINDING) {
            report_counterexample(origin);
            return END_FINDING;
        }
        dead_ends += outcome == OUTCOME_DEAD_END;
        if (search_problem.uncertain_count && leads_on) {
            search_traps_note_uncertain(origin.from);
        }
        if (outcome == OUTCOME_FINE && leads_on) {
            const uint32_t to = search_store_add(search_state, origin);
            if (to == SEARCH_ABSENT) {
                return search_store_count() < search_problem.max_states ? END_MEMORY : END_STATES;
            }
            if (search_problem.goal_count && !search_traps_note(origin.from, to)) {
                return END_MEMORY;
            }
        }
        origin.way++;
    } while (search_next_way());
    return END_FINISHED;
}

static End search(void)
{
    const Origin start = {0, 0, 0};
    (void)search_store_add(search_state, start);
    End end = try_action(start);
    uint32_t next_level = 1;
    for (uint32_t from = 1; end == END_FINISHED && from < search_store_count(); from++) {
        if (from == next_level) {
            depth++;
            next_level = search_store_count();
        }
        for (uint32_t i = 1; end == END_FINISHED && i < search_problem.action_count; i++) {
            const Origin origin = {from, i, 0};
            end = try_action(origin);
        }
        searched = from + (end == END_FINISHED);
    }
    return end;
}

int main(int argc, char **argv)
{
    (void)wire_open(argc, argv);
    search_read_problem();
    search_host_open();
    search_frames_open();
    search_step_open();
    search_store_open();
    if (search_problem.goal_count) {
        search_traps_open();
    }
    End end = search();
    const uint32_t trap = end == END_FINDING ? 0 : search_find_trap(searched);
    if (trap) {
        end = END_FINDING;
        report_counterexample(search_store_origin(trap));
        search_describe_trap(trap);
    } else {
        search_host_report();
    }
    if (end != END_FINDING) {
        search_survey(end != END_FINISHED);
    }
    if (end != END_FINDING && search_problem.wants_tours) {
        search_report_tours(tries);
    }
    report("done", end);
    return 0;
}
