#include "judge.h"

#include "host.h"

typedef bool (*Test)(const void *machine, unsigned number);

/* What a version lacks is false in it. */
static bool tests_agree(const Pairs *pairs, Test old_test, Test new_test, const void *old,
                        const void *new)
{
    for (unsigned i = 0; i < pairs->count; i++) {
        const unsigned *in = pairs->items[i].in;
        if ((in[0] != SEARCH_ABSENT && old_test(old, in[0])) !=
            (in[1] != SEARCH_ABSENT && new_test(new, in[1]))) {
            return false;
        }
    }
    return true;
}

static bool look_alike(const unsigned char *old, const unsigned char *new)
{
    const Problem *problem = &search_problem;
    const HarnessAdapter *first = problem->sides[0].adapter, *second = problem->sides[1].adapter;
    return tests_agree(&problem->states, first->is_in, second->is_in, old, new) &&
           tests_agree(&problem->flags, first->flag, second->flag, old, new);
}

Outcome search_judge(unsigned char *state)
{
    const Effects *old = &search_effects[0], *new = &search_effects[1];
    if (search_problem.side_count == 1) {
        if (old->faults) {
            return old->faults & ~search_problem.allowed_faults ? OUTCOME_FINDING
                                                                : OUTCOME_DEAD_END;
        }
        return search_breaks_invariant(state) ? OUTCOME_FINDING : OUTCOME_FINE;
    }
    if (old->faults != new->faults || old->seen != new->seen || old->taken != new->taken ||
        !look_alike(state, state + search_problem.sides[1].offset)) {
        return OUTCOME_FINDING;
    }
    return old->faults ? OUTCOME_DEAD_END : OUTCOME_FINE;
}
