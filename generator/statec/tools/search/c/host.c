#include "host.h"

#include "choices.h"
#include "digest.h"
#include "statec_wire.h"

enum {
    SCRIPT_LENGTH = 64
};

/* A call's results in this step, as a scenario gives them: in turn, then the last again. Both
   versions read the same script, and whichever gets to its end first adds to it. */
typedef struct {
    uint64_t step; /* for which the rest holds */
    unsigned count, next[SEARCH_MAX_SIDES];
    unsigned results[SCRIPT_LENGTH];
} Script;

Effects search_effects[SEARCH_MAX_SIDES];

static Script *scripts;
static uint64_t *entered, *taken; /* the last step that did so, or 0; `taken` follows `entered` */
static const void *served;
static uint64_t step;
static unsigned serving, chosen;
static bool is_steady, is_checking, has_rotated;

static void on_fault(StatecFault fault, const void *machine)
{
    (void)machine;
    search_effects[serving].faults |= 1U << (unsigned)fault;
}

void search_host_open(void)
{
    const HarnessAdapter *first = search_problem.sides[0].adapter;
    scripts = wire_allocate(search_problem.call_count, sizeof *scripts);
    entered = wire_allocate(search_mark_count(), sizeof *entered);
    taken = entered + first->states + 1;
    statec_set_fault_handler(on_fault);
}

void search_host_begin_step(bool steady)
{
    step++;
    chosen = 0;
    is_steady = steady;
    memset(search_effects, 0, sizeof search_effects);
}

void search_host_serve(unsigned side, const void *machine)
{
    serving = side;
    served = machine;
}

void search_host_read_data(void)
{
    const Problem *problem = &search_problem;
    uint64_t *seen = &search_effects[serving].seen;
    for (unsigned i = 0; problem->side_count > 1 && i < problem->fields.count; i++) {
        const unsigned field = problem->fields.items[i].in[serving];
        *seen =
            digest_word(*seen, digest_value(problem->sides[serving].adapter->read(served, field)));
    }
}

bool search_breaks_invariant(void *machine)
{
    is_checking = true;
    const int broken = search_problem.sides[0].adapter->broken_invariant(machine);
    is_checking = false;
    return broken >= 0;
}

void harness_entered(unsigned which, unsigned state)
{
    (void)which;
    if (serving == 0) {
        entered[state] = step;
    }
}

void harness_took(unsigned which, unsigned transition)
{
    (void)which;
    if (serving == 0) {
        taken[transition] = step;
    }
}

static void extend(Script *script, unsigned call)
{
    const unsigned values = search_problem.results[call].count;
    const bool is_free = chosen++ < SEARCH_CHOSEN_RESULTS;
    const unsigned result = is_free ? search_choose(values) : script->count % values;
    has_rotated |= !is_free;
    script->results[script->count++] = result;
    search_report("result", call, result);
}

static unsigned next_result(unsigned call)
{
    Script *script = &scripts[call];
    if (script->step != step) {
        script->step = step;
        script->count = script->next[0] = script->next[1] = 0;
    }
    unsigned *next = &script->next[serving];
    if (*next == script->count && *next < (is_steady || is_checking ? 1 : SCRIPT_LENGTH)) {
        extend(script, call);
    }
    if (*next == script->count) {
        return script->results[*next - 1];
    }
    return script->results[is_checking ? *next : (*next)++];
}

HarnessValue harness_called(unsigned which, unsigned call, const HarnessValue *arguments,
                            unsigned count)
{
    (void)which;
    const unsigned shared = search_problem.sides[serving].calls[call];
    if (search_problem.side_count > 1) {
        uint64_t *seen = &search_effects[serving].seen;
        *seen = digest_word(digest_word(*seen, shared), count);
        for (unsigned i = 0; i < count; i++) {
            *seen = digest_word(*seen, digest_value(arguments[i]));
        }
        search_host_read_data();
    }
    const Domain *domain = &search_problem.results[shared];
    return domain->count ? domain->values[next_result(shared)] : harness_none();
}

unsigned search_mark_count(void)
{
    const HarnessAdapter *first = search_problem.sides[0].adapter;
    return first->states + 1 + first->transitions;
}

bool search_is_marked(unsigned mark)
{
    return entered[mark] != 0;
}

bool search_just_marked(unsigned mark)
{
    return entered[mark] == step;
}

bool search_just_entered(unsigned state)
{
    return entered[state] == step;
}

void search_host_forget_marks(void)
{
    memset(entered, 0, search_mark_count() * sizeof *entered);
}

void search_host_report(void)
{
    const HarnessAdapter *first = search_problem.sides[0].adapter;
    for (unsigned i = 1; i <= first->states; i++) {
        if (entered[i]) {
            wire_reply("entered", i);
        }
    }
    for (unsigned i = 0; i < first->transitions; i++) {
        if (taken[i]) {
            wire_reply("took", i);
        }
    }
    if (has_rotated) {
        wire_reply("rotated", SEARCH_CHOSEN_RESULTS);
    }
}
