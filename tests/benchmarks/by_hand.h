/* The instance of a hand-written switch. */
#ifndef BY_HAND_H
#define BY_HAND_H

#include "interface.h"

struct Machine {
    uint8_t state;
#ifdef HAS_FLAG
    bool flag;
#endif
#ifdef HAS_RESTARTS
    uint8_t restarts;
#endif
};

#endif
