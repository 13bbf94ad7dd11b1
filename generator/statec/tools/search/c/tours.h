/* Finds a few runs that together enter every state and take every transition that the search did.
 */
#ifndef SEARCH_TOURS_H
#define SEARCH_TOURS_H

#include "problem.h"

/* Reports each run's steps. `tries` is how many the search made, and so how far it got. */
void search_report_tours(uint64_t tries);

#endif
