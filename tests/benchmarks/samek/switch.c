/* The nested machine flattened by hand to its two leaves, with every action in its place. */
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

static bool dispatch_in_s11(Machine *self, int event)
{
    switch (event) {
    case ON_A:
    case ON_E:
        counters.of[S11].exits++;
        counters.of[S1].exits++;
        counters.transitions++;
        counters.of[S1].entries++;
        counters.of[S11].entries++;
        return true;
    case ON_B:
        counters.of[S11].exits++;
        counters.transitions++;
        counters.of[S11].entries++;
        return true;
    case ON_C:
    case ON_F:
    case ON_G:
        counters.of[S11].exits++;
        counters.of[S1].exits++;
        counters.transitions++;
        self->state = S211;
        counters.of[S2].entries++;
        counters.of[S21].entries++;
        counters.of[S211].entries++;
        return true;
    case ON_D:
        if (self->flag) {
            counters.of[S11].exits++;
            counters.of[S1].exits++;
            counters.transitions++;
            self->flag = false;
            counters.of[S1].entries++;
            counters.of[S11].entries++;
            return true;
        }
        counters.of[S11].exits++;
        counters.of[S1].exits++;
        counters.of[S].exits++;
        counters.transitions++;
        self->flag = true;
        counters.of[S].entries++;
        counters.of[S1].entries++;
        counters.of[S11].entries++;
        return true;
    case ON_H:
        counters.of[S11].exits++;
        counters.of[S1].exits++;
        counters.of[S].exits++;
        counters.transitions++;
        counters.of[S].entries++;
        counters.of[S1].entries++;
        counters.of[S11].entries++;
        return true;
    case ON_I: counters.transitions++; return true;
    default: return false;
    }
}

static bool dispatch_in_s211(Machine *self, int event)
{
    switch (event) {
    case ON_A:
    case ON_D:
        counters.of[S211].exits++;
        counters.of[S21].exits++;
        counters.transitions++;
        counters.of[S21].entries++;
        counters.of[S211].entries++;
        return true;
    case ON_B:
        counters.of[S211].exits++;
        counters.transitions++;
        counters.of[S211].entries++;
        return true;
    case ON_C:
    case ON_E:
    case ON_F:
    case ON_G:
        counters.of[S211].exits++;
        counters.of[S21].exits++;
        counters.of[S2].exits++;
        counters.transitions++;
        self->state = S11;
        counters.of[S1].entries++;
        counters.of[S11].entries++;
        return true;
    case ON_H:
        counters.of[S211].exits++;
        counters.of[S21].exits++;
        counters.of[S2].exits++;
        counters.of[S].exits++;
        counters.transitions++;
        self->state = S11;
        counters.of[S].entries++;
        counters.of[S1].entries++;
        counters.of[S11].entries++;
        return true;
    case ON_I:
        counters.transitions++;
        self->flag = !self->flag;
        return true;
    default: return false;
    }
}

void machine_start(Machine *self)
{
    self->flag = false;
    self->state = S11;
    counters.of[S].entries++;
    counters.of[S1].entries++;
    counters.of[S11].entries++;
}

bool machine_dispatch(Machine *self, const Event *event)
{
    switch (self->state) {
    case S11: return dispatch_in_s11(self, event->type);
    case S211: return dispatch_in_s211(self, event->type);
    default: return false;
    }
}
