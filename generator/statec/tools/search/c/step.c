#include "step.h"

#include "choices.h"
#include "frames.h"
#include "host.h"
#include "outside.h"
#include "statec_wire.h"
#include "store.h"

unsigned char *search_state;
uint64_t search_steps;

static const unsigned char *source;
static const Action *action;
static Runs runs;
static bool *is_read; /* by input: can this action read it, from this state? */
static HarnessValue *arguments;

void search_step_open(void)
{
    const Problem *problem = &search_problem;
    unsigned parameters = 0;
    for (unsigned i = 0; i < problem->action_count; i++) {
        const unsigned count = problem->actions[i].parameter_count;
        parameters = count > parameters ? count : parameters;
    }
    search_choices_open((size_t)problem->input_count + parameters + 1 + SEARCH_CHOSEN_RESULTS);
    arguments = wire_allocate(parameters, sizeof *arguments);
    is_read = wire_allocate(problem->input_count, sizeof *is_read);
    search_state = wire_allocate(problem->width, 1);
    memcpy(search_state, problem->initial, problem->width);
}

void search_step_prepare(uint32_t from, uint32_t number)
{
    source = search_store_state(from);
    action = &search_problem.actions[number];
    memset(is_read, 0, search_problem.input_count * sizeof *is_read);
    for (unsigned i = 0; i < action->reader_count; i++) {
        const Reader *reader = &action->readers[i];
        const Side *side = &search_problem.sides[reader->side];
        is_read[reader->input] |=
            reader->state == 0 || side->adapter->is_in(source + side->offset, reader->state);
    }
    if (action->kind == ACTION_FRAME) {
        runs = search_frames_from(source, search_store_state(search_store_origin(from).from));
    }
    search_first_way();
}

static void write_input(const Input *input, unsigned index)
{
    for (unsigned s = 0; s < search_problem.side_count; s++) {
        const Side *side = &search_problem.sides[s];
        if (input->field.in[s] != SEARCH_ABSENT) {
            side->adapter->write(search_state + side->offset, input->field.in[s],
                                 input->domain.values[index]);
        }
    }
}

/* Until the host writes an input, each version has its own default there. */
static bool keeps_default(const Input *input)
{
    return input->starts_apart && !search_state[input->written];
}

static void choose_input(unsigned number)
{
    const Input *input = &search_problem.inputs[number];
    const unsigned unwritten = keeps_default(input); /* the first choice is then to leave it */
    const unsigned choice = search_choose(unwritten + input->domain.count);
    if (choice < unwritten) {
        return;
    }
    write_input(input, choice - unwritten);
    search_report("write", number, choice - unwritten);
    if (input->starts_apart) {
        search_state[input->written] = true;
    }
}

static void choose_values(void)
{
    for (unsigned i = 0; i < search_problem.input_count; i++) {
        if (is_read[i]) {
            choose_input(i);
        }
    }
    for (unsigned i = 0; i < action->parameter_count; i++) {
        const unsigned index = search_choose(action->parameters[i].count);
        arguments[i] = action->parameters[i].values[index];
        search_report("argument", i, index);
    }
}

static void act(unsigned s, double dt)
{
    const Side *side = &search_problem.sides[s];
    const HarnessAdapter *adapter = side->adapter;
    void *machine = search_state + side->offset;
    const unsigned number = action->number.in[s];
    search_restore_outside(side, search_state);
    search_host_serve(s, machine);
    switch (action->kind) {
    case ACTION_START: adapter->start(machine); break;
    case ACTION_FRAME: adapter->update(machine, dt); break;
    case ACTION_STOP: adapter->stop(machine); break;
    case ACTION_EVENT:
        search_effects[s].taken =
            number != SEARCH_ABSENT && adapter->send(machine, number, arguments);
        break;
    case ACTION_PHASE:
        if (number != SEARCH_ABSENT) {
            adapter->run_phase(machine, number, arguments);
        }
        break;
    case ACTION_SETTER:
        if (number != SEARCH_ABSENT && !adapter->call_setter(machine, number, arguments[0])) {
            adapter->write(machine, number, arguments[0]);
        }
        break;
    }
    search_host_read_data();
    search_save_outside(side, search_state);
}

/* Whatever reads an input next will choose it afresh, so its value is no part of the state. */
static void forget(void)
{
    for (unsigned i = 0; i < search_problem.input_count; i++) {
        const Input *input = &search_problem.inputs[i];
        if (!input->is_watched && !keeps_default(input)) {
            write_input(input, 0);
        }
    }
    for (unsigned s = 0; s < search_problem.side_count; s++) {
        search_problem.sides[s].adapter->forget(search_state + search_problem.sides[s].offset);
    }
}

static void report_run(uint32_t count, double dt)
{
    if (search_reporting && action->kind == ACTION_FRAME) {
        wire_reply_value("frames", count, harness_real(HARNESS_DOUBLE, dt));
    }
}

Outcome search_step(void)
{
    const Run once = {0, 1};
    const Run run = action->kind == ACTION_FRAME ? runs.items[search_choose(runs.count)] : once;
    memcpy(search_state, source, search_problem.width);
    search_host_begin_step(run.count > 1);
    choose_values();
    report_run(run.count, run.dt); /* now, in case it never returns */

    Outcome outcome = OUTCOME_FINE;
    uint32_t done = 0;
    for (; done < run.count && outcome == OUTCOME_FINE; done++) {
        for (unsigned s = 0; s < search_problem.side_count; s++) {
            act(s, run.dt);
        }
        outcome = search_judge(search_state);
    }
    search_steps += done;
    report_run(done, run.dt);
    forget();
    return outcome;
}

Outcome search_step_again(void)
{
    static uint64_t repeated;
    const uint64_t counted = search_steps;
    const Outcome outcome = search_step();
    if (++repeated % SEARCH_STEPS_A_REPORT == 0 || search_steps - counted > SEARCH_STEPS_A_REPORT) {
        wire_reply("busy", repeated);
    }
    search_steps = counted;
    return outcome;
}

/* Only the number of a way is stored, so its choices are found by going through those before. */
void search_report_step(Origin origin)
{
    search_step_prepare(origin.from, origin.action);
    for (uint64_t way = 0; way < origin.way; way++) {
        (void)search_step_again();
        (void)search_next_way();
    }
    wire_reply("action", origin.action);
    search_reporting = true;
    (void)search_step_again();
    search_reporting = false;
}
