/* Goes through all the ways to do a step by backtracking. A choice point is made only when the
   step asks for it, so a host call that is not made costs nothing. */
#ifndef SEARCH_CHOICES_H
#define SEARCH_CHOICES_H

#include "problem.h"

/* While this is set, a step reports each of its choices. */
extern bool search_reporting;

void search_choices_open(size_t most);
void search_first_way(void);
/* Returns false after the last. */
bool search_next_way(void);
/* A number below `count`. */
unsigned search_choose(unsigned count);
/* Reports that a value was chosen, by its index, if `search_reporting` is set. */
void search_report(const char *word, unsigned owner, unsigned index);

#endif
