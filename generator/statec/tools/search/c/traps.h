/* Checks `can_reach`: records where each step leads, and looks for a state with no way to a goal.
 */
#ifndef SEARCH_TRAPS_H
#define SEARCH_TRAPS_H

#include "problem.h"

void search_traps_open(void);
/* Notes the step that was just done. Steps must come in the order of `from`. Returns false if
   there is no room. */
bool search_traps_note(uint32_t from, uint32_t to);

/* Notes whether the step that was just done may have run code of an uncertain state. */
void search_traps_note_uncertain(uint32_t from);
/* Reports the first trap and returns its state, or returns 0. Only the states below `searched` have
   had all their steps, so any other counts as a way out, and so does an uncertain step. A goal
   that needs an uncertain step is reported as undecided. */
uint32_t search_find_trap(uint32_t searched);
/* Reports what is active, what is taken and what the data holds, in all that follows a state. */
void search_describe_trap(uint32_t trap);

#endif
