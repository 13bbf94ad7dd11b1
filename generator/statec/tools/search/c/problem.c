#include "problem.h"

#include <stdlib.h>

#include "outside.h"
#include "statec_wire.h"

enum {
    ALIGNMENT = 16
};

Problem search_problem;

static Domain read_domain(void)
{
    Domain domain;
    domain.count = wire_read_number();
    domain.values = wire_read_values(domain.count);
    return domain;
}

static Domain *read_domains(unsigned *count)
{
    *count = wire_read_number();
    Domain *domains = wire_allocate(*count, sizeof *domains);
    for (unsigned i = 0; i < *count; i++) {
        domains[i] = read_domain();
    }
    return domains;
}

static Pair read_pair(void)
{
    Pair pair = {{SEARCH_ABSENT, SEARCH_ABSENT}};
    for (unsigned side = 0; side < search_problem.side_count; side++) {
        pair.in[side] = wire_read_number();
    }
    return pair;
}

static void read_pairs(Pairs *pairs)
{
    pairs->count = wire_read_number();
    pairs->items = wire_allocate(pairs->count, sizeof *pairs->items);
    for (unsigned i = 0; i < pairs->count; i++) {
        pairs->items[i] = read_pair();
    }
}

/* Returns the offset of so many more bytes in a state. */
static size_t widen(size_t size)
{
    const size_t offset = search_problem.width;
    search_problem.width += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    unsigned char *wider = wire_allocate(search_problem.width, 1);
    if (offset > 0) {
        memcpy(wider, search_problem.initial, offset);
    }
    free(search_problem.initial);
    search_problem.initial = wider;
    return offset;
}

/* Each given field comes with the number of a compiled expression. */
static void read_initial(Side *side)
{
    const HarnessAdapter *adapter = side->adapter;
    side->outside_count = wire_read_number();
    side->outside = wire_allocate(side->outside_count, sizeof *side->outside);
    for (unsigned i = 0; i < side->outside_count; i++) {
        side->outside[i] = wire_read_number();
    }
    side->offset = widen(adapter->size);
    side->outside_offset = widen(side->outside_count * sizeof(HarnessValue));
    unsigned char *machine = search_problem.initial + side->offset;
    adapter->init(machine);
    for (unsigned left = wire_read_number(); left > 0; left--) {
        const unsigned field = wire_read_number();
        adapter->write(machine, field, adapter->expression(wire_read_number()));
    }
    search_save_outside(side, search_problem.initial);
}

static void read_side(Side *side)
{
    side->which = wire_read_number();
    side->adapter = harness_adapters[side->which];
    read_initial(side);
    side->calls = wire_allocate(side->adapter->calls, sizeof *side->calls);
    for (unsigned i = 0; i < side->adapter->calls; i++) {
        side->calls[i] = wire_read_number();
    }
    side->timers = wire_allocate(side->adapter->timers, sizeof *side->timers);
    for (unsigned i = 0; i < side->adapter->timers; i++) {
        side->timers[i].counts_frames = wire_read_number();
        side->timers[i].boundaries = read_domain();
    }
}

static void read_inputs(Problem *problem)
{
    problem->input_count = wire_read_number();
    problem->inputs = wire_allocate(problem->input_count, sizeof *problem->inputs);
    for (unsigned i = 0; i < problem->input_count; i++) {
        Input *input = &problem->inputs[i];
        input->field = read_pair();
        input->is_watched = wire_read_number();
        input->starts_apart = wire_read_number();
        input->written = input->starts_apart ? widen(1) : 0;
        input->domain = read_domain();
    }
}

static void read_action(Action *action)
{
    action->kind = (ActionKind)wire_read_number();
    action->number = read_pair();
    action->parameters = read_domains(&action->parameter_count);
    action->reader_count = wire_read_number();
    action->readers = wire_allocate(action->reader_count, sizeof *action->readers);
    for (unsigned i = 0; i < action->reader_count; i++) {
        action->readers[i].input = wire_read_number();
        action->readers[i].side = wire_read_number();
        action->readers[i].state = wire_read_number();
    }
}

void search_read_problem(void)
{
    Problem *problem = &search_problem;
    problem->max_states = wire_read_bits();
    problem->max_bytes = wire_read_bits();
    problem->max_seconds = wire_read_real();
    problem->watch_from = wire_read_bits();
    problem->suspect = wire_read_bits();
    problem->allowed_faults = wire_read_number();
    problem->wants_tours = wire_read_number();
    problem->side_count = wire_read_number();
    if (problem->side_count > SEARCH_MAX_SIDES) {
        exit(WIRE_BAD_REQUEST);
    }
    for (unsigned i = 0; i < problem->side_count; i++) {
        read_side(&problem->sides[i]);
    }
    problem->tick = wire_read_real();
    problem->short_frame = wire_read_real();
    problem->least_frame = wire_read_real();
    problem->most_frame = wire_read_real();
    problem->resolution = wire_read_real();
    problem->is_stand_in = wire_read_number();
    problem->frames = read_domain();
    problem->results = read_domains(&problem->call_count);
    read_inputs(problem);
    problem->action_count = wire_read_number();
    problem->actions = wire_allocate(problem->action_count, sizeof *problem->actions);
    for (unsigned i = 0; i < problem->action_count; i++) {
        read_action(&problem->actions[i]);
    }
    read_pairs(&problem->states);
    read_pairs(&problem->flags);
    read_pairs(&problem->fields);
    problem->goal_count = wire_read_number();
    problem->goals = wire_allocate(problem->goal_count, sizeof *problem->goals);
    for (unsigned i = 0; i < problem->goal_count; i++) {
        problem->goals[i].source = wire_read_number();
        problem->goals[i].target = wire_read_number();
    }
    problem->uncertain_count = wire_read_number();
    problem->uncertain = wire_allocate(problem->uncertain_count, sizeof *problem->uncertain);
    for (unsigned i = 0; i < problem->uncertain_count; i++) {
        problem->uncertain[i] = wire_read_number();
    }
}
