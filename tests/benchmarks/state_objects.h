/* The State pattern in C. */
#ifndef STATE_OBJECTS_H
#define STATE_OBJECTS_H

#include "counters.h"
#include "interface.h"

typedef struct State {
    const struct State *parent;
    void (*enter)(void);
    void (*exit)(void);
    bool (*handle)(Machine *self, int event);
} State;

struct Machine {
    const State *state;
#ifdef HAS_FLAG
    bool flag;
#endif
};

#define DEFINE_STATE(name, number, parent)                                                         \
    static void name##_enter(void)                                                                 \
    {                                                                                              \
        counters.of[number].entries++;                                                             \
    }                                                                                              \
    static void name##_exit(void)                                                                  \
    {                                                                                              \
        counters.of[number].exits++;                                                               \
    }                                                                                              \
    static const State name = {parent, name##_enter, name##_exit, name##_handle}

#endif
