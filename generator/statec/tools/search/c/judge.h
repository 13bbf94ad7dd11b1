/* Decides what a step has shown. */
#ifndef SEARCH_JUDGE_H
#define SEARCH_JUDGE_H

#include "problem.h"

typedef enum {
    OUTCOME_FINE,
    OUTCOME_BOTH_FAULT, /* no difference, and nothing after it counts */
    OUTCOME_FINDING
} Outcome;

Outcome search_judge(unsigned char *state);

#endif
