/* The nested machine flattened by hand, where each transition has a counter of its own. */
#include "by_hand.h"
#include "counters.h"

enum {
    S,
    S1,
    S11,
    S2,
    S21,
    S211
};
enum {
    ON_A,
    ON_B,
    ON_C,
    ON_D,
    ON_E,
    ON_F,
    ON_G,
    ON_H,
    ON_I
};

#define ENTER(state) counters.of[state].entries++
#define EXIT(state) counters.of[state].exits++
/* Transitions are numbered in the order of the spec. */
#define ACT(transition) counters.of[FIRST_ACTION + (transition)].entries++

static bool dispatch_in_s11(Machine *self, int event)
{
    switch (event) {
    case ON_A: EXIT(S11), EXIT(S1), ACT(2), ENTER(S1), ENTER(S11); return true;
    case ON_B: EXIT(S11), ACT(3), ENTER(S11); return true;
    case ON_C: EXIT(S11), EXIT(S1), ACT(4); break;
    case ON_D:
        if (self->flag) {
            EXIT(S11), EXIT(S1), ACT(8), self->flag = false, ENTER(S1), ENTER(S11);
            return true;
        }
        EXIT(S11), EXIT(S1), EXIT(S), ACT(5), self->flag = true, ENTER(S), ENTER(S1), ENTER(S11);
        return true;
    case ON_E: EXIT(S11), EXIT(S1), ACT(0), ENTER(S1), ENTER(S11); return true;
    case ON_F: EXIT(S11), EXIT(S1), ACT(6); break;
    case ON_G: EXIT(S11), EXIT(S1), ACT(9); break;
    case ON_H: EXIT(S11), EXIT(S1), EXIT(S), ACT(10), ENTER(S), ENTER(S1), ENTER(S11); return true;
    case ON_I: ACT(7); return true;
    default: return false;
    }
    self->state = S211;
    ENTER(S2), ENTER(S21), ENTER(S211);
    return true;
}

static bool dispatch_in_s211(Machine *self, int event)
{
    switch (event) {
    case ON_A: EXIT(S211), EXIT(S21), ACT(14), ENTER(S21), ENTER(S211); return true;
    case ON_B: EXIT(S211), ACT(15), ENTER(S211); return true;
    case ON_C: EXIT(S211), EXIT(S21), EXIT(S2), ACT(11); break;
    case ON_D: EXIT(S211), EXIT(S21), ACT(17), ENTER(S21), ENTER(S211); return true;
    case ON_E: EXIT(S211), EXIT(S21), EXIT(S2), ACT(0); break;
    case ON_F: EXIT(S211), EXIT(S21), EXIT(S2), ACT(12); break;
    case ON_G: EXIT(S211), EXIT(S21), EXIT(S2), ACT(16); break;
    case ON_H: EXIT(S211), EXIT(S21), EXIT(S2), EXIT(S), ACT(18), ENTER(S); break;
    case ON_I:
        if (self->flag) {
            ACT(1);
        } else {
            ACT(13);
        }
        self->flag = !self->flag;
        return true;
    default: return false;
    }
    self->state = S11;
    ENTER(S1), ENTER(S11);
    return true;
}

void machine_start(Machine *self)
{
    self->flag = false;
    self->state = S11;
    ENTER(S), ENTER(S1), ENTER(S11);
}

bool machine_dispatch(Machine *self, const Event *event)
{
    switch (self->state) {
    case S11: return dispatch_in_s11(self, event->type);
    case S211: return dispatch_in_s211(self, event->type);
    default: return false;
    }
}
