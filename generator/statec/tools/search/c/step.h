/* Does one thing that a host can do, to every version alike. */
#ifndef SEARCH_STEP_H
#define SEARCH_STEP_H

#include "judge.h"
#include "store.h"

enum {
    SEARCH_STEPS_A_REPORT = 4096
};

/* The state that the last step made. At first, machines that are only initialised. */
extern unsigned char *search_state;
/* Calls of start, update, stop, an event, a phase or a setter, counted once for all versions. */
extern uint64_t search_steps;

void search_step_open(void);
/* Gets ready for the first way to do the numbered action from a stored state. */
void search_step_prepare(uint32_t from, uint32_t number);
/* Does it in the current way. */
Outcome search_step(void);
/* The same after the search has ended. It is not counted, and shows that the program is alive. */
Outcome search_step_again(void);
/* Does a step again, and reports its action and its choices. */
void search_report_step(Origin origin);

#endif
