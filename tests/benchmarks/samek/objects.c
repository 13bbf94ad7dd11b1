/* The nested machine as the State pattern: objects with function pointers and a parent. */
#include "state_objects.h"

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
enum {
    MAX_DEPTH = 4
};

static const State s, s1, s11, s2, s21, s211;

static void enter_down(Machine *self, const State *outer, const State *leaf)
{
    const State *path[MAX_DEPTH];
    int depth = 0;
    for (const State *state = leaf; state != outer; state = state->parent) {
        path[depth++] = state;
    }
    while (depth > 0) {
        path[--depth]->enter();
    }
    self->state = leaf;
}

/* Exits all inside `outer`, and enters down to `leaf`. */
static bool move(Machine *self, const State *outer, const State *leaf)
{
    for (const State *state = self->state; state != outer; state = state->parent) {
        state->exit();
    }
    counters.transitions++;
    enter_down(self, outer, leaf);
    return true;
}

static bool flip_if(Machine *self, bool flag)
{
    if (self->flag != flag) {
        return false;
    }
    self->flag = !flag;
    return true;
}

static bool stay(void)
{
    counters.transitions++;
    return true;
}

static bool s_handle(Machine *self, int event)
{
    switch (event) {
    case ON_E: return move(self, &s, &s11);
    case ON_I: return flip_if(self, true) && stay();
    default: return false;
    }
}

static bool s1_handle(Machine *self, int event)
{
    switch (event) {
    case ON_A: return move(self, &s, &s11);
    case ON_B: return move(self, &s1, &s11);
    case ON_C:
    case ON_F: return move(self, &s, &s211);
    case ON_D: return flip_if(self, false) && move(self, NULL, &s11);
    case ON_I: return stay();
    default: return false;
    }
}

static bool s11_handle(Machine *self, int event)
{
    switch (event) {
    case ON_D: return flip_if(self, true) && move(self, &s, &s11);
    case ON_G: return move(self, &s, &s211);
    case ON_H: return move(self, NULL, &s11);
    default: return false;
    }
}

static bool s2_handle(Machine *self, int event)
{
    switch (event) {
    case ON_C:
    case ON_F: return move(self, &s, &s11);
    case ON_I: return flip_if(self, false) && stay();
    default: return false;
    }
}

static bool s21_handle(Machine *self, int event)
{
    switch (event) {
    case ON_A: return move(self, &s2, &s211);
    case ON_B: return move(self, &s21, &s211);
    case ON_G: return move(self, &s, &s11);
    default: return false;
    }
}

static bool s211_handle(Machine *self, int event)
{
    switch (event) {
    case ON_D: return move(self, &s2, &s211);
    case ON_H: return move(self, NULL, &s11);
    default: return false;
    }
}

DEFINE_STATE(s, 0, NULL);
DEFINE_STATE(s1, 1, &s);
DEFINE_STATE(s11, 2, &s1);
DEFINE_STATE(s2, 3, &s);
DEFINE_STATE(s21, 4, &s2);
DEFINE_STATE(s211, 5, &s21);

void machine_start(Machine *self)
{
    self->flag = false;
    enter_down(self, NULL, &s11);
}

bool machine_dispatch(Machine *self, const Event *event)
{
    for (const State *state = self->state; state != NULL; state = state->parent) {
        if (state->handle(self, event->type)) {
            return true;
        }
    }
    return false;
}
