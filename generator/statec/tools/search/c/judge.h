/* Decides what a step has shown. */
#ifndef SEARCH_JUDGE_H
#define SEARCH_JUDGE_H

#include "problem.h"

typedef enum {
    OUTCOME_FINE,
    OUTCOME_DEAD_END, /* a fault that is allowed, or that both versions raise */
    OUTCOME_FINDING
} Outcome;

Outcome search_judge(unsigned char *state);

#endif
