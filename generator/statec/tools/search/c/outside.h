/* Numbers that a machine writes outside its struct belong to its state, so they are put back before
   each step and copied after it. Two versions may share one variable, and take turns. */
#ifndef SEARCH_OUTSIDE_H
#define SEARCH_OUTSIDE_H

#include "problem.h"

static inline void search_save_outside(const Side *side, unsigned char *state)
{
    for (unsigned i = 0; i < side->outside_count; i++) {
        const HarnessValue value = side->adapter->read(state + side->offset, side->outside[i]);
        memcpy(state + side->outside_offset + i * sizeof value, &value, sizeof value);
    }
}

static inline void search_restore_outside(const Side *side, unsigned char *state)
{
    for (unsigned i = 0; i < side->outside_count; i++) {
        HarnessValue value;
        memcpy(&value, state + side->outside_offset + i * sizeof value, sizeof value);
        if (value.kind != HARNESS_NONE) { /* else it lies behind a null pointer */
            side->adapter->write(state + side->offset, side->outside[i], value);
        }
    }
}

#endif
