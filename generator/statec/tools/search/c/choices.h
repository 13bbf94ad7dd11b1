/* Goes through all the ways to do a step, like an odometer whose wheels appear as the step asks
   for them. So a host call that is not made costs nothing. */
#ifndef SEARCH_CHOICES_H
#define SEARCH_CHOICES_H

#include "problem.h"

/* While this is set, a step reports each of its choices. */
extern bool search_telling;

void search_choices_open(size_t most);
void search_first_way(void);
/* Returns false after the last. */
bool search_next_way(void);
/* A number below `count`. */
unsigned search_choose(unsigned count);
/* Reports that a value was chosen, by its index, if a story is being told. */
void search_tell(const char *word, unsigned owner, unsigned index);

#endif
