#include "traps.h"

#include <stdlib.h>

#include "choices.h"
#include "frames.h"
#include "host.h"
#include "statec_wire.h"
#include "step.h"
#include "store.h"
#include "survey.h"

enum {
    FIRST_EDGES = 4096
};

/* The steps into one state form a list, latest first. Edges are numbered from 1. */
typedef struct {
    uint32_t from, next;
} Edge;

static Edge *edges;
static uint32_t edge_count, edge_room;
static uint32_t *latest_edge; /* by the state that it leads to */
static bool *enters;          /* by state and goal: a step from there enters the goal's target */
static bool *is_uncertain; /* by state: other values could make a step from there end elsewhere */

void search_traps_open(void)
{
    latest_edge = wire_allocate(search_store_capacity(), sizeof *latest_edge);
    enters = wire_allocate(search_store_capacity(), search_problem.goal_count * sizeof *enters);
    is_uncertain = wire_allocate(search_store_capacity(), sizeof *is_uncertain);
}

static bool make_room(void)
{
    const uint64_t room = edge_room ? (uint64_t)edge_room * 2 : FIRST_EDGES;
    if (room > UINT32_MAX || room * sizeof *edges > search_problem.max_bytes) {
        return false;
    }
    Edge *more = realloc(edges, (size_t)room * sizeof *edges);
    if (more) {
        edges = more;
        edge_room = (uint32_t)room;
    }
    return more != NULL;
}

bool search_traps_note(uint32_t from, uint32_t to)
{
    const size_t goals = search_problem.goal_count;
    for (size_t i = 0; i < goals; i++) {
        enters[from * goals + i] |= search_just_entered(search_problem.goals[i].target);
    }
    if (from == to || (latest_edge[to] && edges[latest_edge[to]].from == from)) {
        return true;
    }
    if (edge_count + 1 >= edge_room && !make_room()) {
        return false;
    }
    const Edge edge = {from, latest_edge[to]};
    edges[++edge_count] = edge;
    latest_edge[to] = edge_count;
    return true;
}

/* State 0 is the machine, which runs in every stored state but the first. */
static bool is_active(uint32_t stored, unsigned state)
{
    return state == 0 || search_problem.sides[0].adapter->is_in(search_store_state(stored), state);
}

void search_traps_note_uncertain(uint32_t from)
{
    for (unsigned i = 0; i < search_problem.uncertain_count && !is_uncertain[from]; i++) {
        const unsigned state = search_problem.uncertain[i];
        is_uncertain[from] = is_active(from, state) || search_just_entered(state);
    }
}

/* Whether a value or a frame that the search did not try may lead elsewhere from there. */
static bool may_lead_out(uint32_t stored)
{
    return is_uncertain[stored] ||
           (search_problem.is_stand_in && search_frames_matter(search_store_state(stored)));
}

/* Goes backwards from the target. Returns the first state that has no way there, or 0. */
static uint32_t first_trap(unsigned number, uint32_t searched, bool uncertain_leads_out)
{
    const Goal *goal = &search_problem.goals[number];
    const uint32_t count = search_store_count();
    bool *has_way = wire_allocate(count, sizeof *has_way);
    uint32_t *pending = wire_allocate(count, sizeof *pending), waiting = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (i >= searched || enters[(size_t)i * search_problem.goal_count + number] ||
            is_active(i, goal->target) || (uncertain_leads_out && may_lead_out(i))) {
            has_way[i] = true;
            pending[waiting++] = i;
        }
    }
    while (waiting > 0) {
        for (uint32_t e = latest_edge[pending[--waiting]]; e; e = edges[e].next) {
            if (!has_way[edges[e].from]) {
                has_way[edges[e].from] = true;
                pending[waiting++] = edges[e].from;
            }
        }
    }
    uint32_t trap = 1;
    while (trap < count && (has_way[trap] || !is_active(trap, goal->source))) {
        trap++;
    }
    free(has_way);
    free(pending);
    return trap < count ? trap : 0;
}

uint32_t search_find_trap(uint32_t searched)
{
    uint32_t first = 0;
    unsigned broken = 0;
    for (unsigned i = 0; i < search_problem.goal_count; i++) {
        const uint32_t trap = first_trap(i, searched, true);
        const bool has_doubts = search_problem.uncertain_count || search_problem.is_stand_in;
        if (!trap && has_doubts && first_trap(i, searched, false)) {
            wire_reply("undecided", i);
        }
        if (trap && (!first || trap < first)) {
            first = trap;
            broken = i;
        }
        wire_reply("busy", i);
    }
    if (first) {
        wire_reply("trap", broken);
    }
    return first;
}

/* The steps are done again, since an edge does not say which transitions it took. */
void search_describe_trap(uint32_t trap)
{
    bool *is_inside = wire_allocate(search_store_count(), sizeof *is_inside);
    uint32_t *inside = wire_allocate(search_store_count(), sizeof *inside), count = 0;
    inside[count++] = trap;
    is_inside[trap] = true;
    search_host_forget_marks();
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t action = 1; action < search_problem.action_count; action++) {
            if (search_problem.actions[action].kind == ACTION_STOP) {
                continue;
            }
            search_step_prepare(inside[i], action);
            do {
                const bool is_fine = search_step_again() == OUTCOME_FINE;
                const uint32_t to = is_fine ? search_store_find(search_state) : SEARCH_ABSENT;
                if (to != SEARCH_ABSENT && !is_inside[to]) {
                    is_inside[to] = true;
                    inside[count++] = to;
                }
            } while (search_next_way());
        }
    }
    search_host_report();
    search_survey_of(inside, count);
    free(is_inside);
    free(inside);
}
