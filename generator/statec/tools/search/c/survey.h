/* Looks over the stored states when the search has ended, for the sake of its verdict. */
#ifndef SEARCH_SURVEY_H
#define SEARCH_SURVEY_H

#include "problem.h"

/* Reports the first version's states that were active between steps, and on request the least and
   the most of each number in its data, and the timers that overlap. */
void search_survey(bool with_spreads);
/* Both, for these stored states alone, and also which states were active in all of them. */
void search_survey_of(const uint32_t *numbers, uint32_t count);

#endif
