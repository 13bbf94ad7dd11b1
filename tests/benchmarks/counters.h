/* The work that every implementation does: it counts each entry, exit and transition. */
#ifndef COUNTERS_H
#define COUNTERS_H

#ifdef __cplusplus
extern "C" {
#endif

enum {
    COUNTED_STATES = 256,
    FIRST_ACTION = 6 /* where transitions are counted one by one, they follow the states */
};

typedef struct {
    unsigned transitions;
    struct {
        unsigned entries;
        unsigned exits;
    } of[COUNTED_STATES];
} Counters;

extern Counters counters;

#ifdef __cplusplus
}
#endif

#endif
