/* Stands in for the host: answers the machines' calls, and notes what they do. */
#ifndef SEARCH_HOST_H
#define SEARCH_HOST_H

#include "problem.h"

enum {
    SEARCH_CHOSEN_RESULTS = 8 /* in one step; later calls get their values in rotation */
};

/* What one version did in this step. */
typedef struct {
    uint64_t seen;   /* a digest of the calls, and of the data during each and at the end */
    unsigned faults; /* a bit for each */
    bool taken;
} Effects;

extern Effects search_effects[SEARCH_MAX_SIDES];

void search_host_open(void);
/* With `steady`, each call gives one result throughout the step. */
void search_host_begin_step(bool steady);
/* Names the version that runs next. */
void search_host_serve(unsigned side, const void *machine);
/* Adds that version's data, as it stands, to what the host has seen. */
void search_host_read_data(void);
bool search_breaks_invariant(void *machine);

/* A mark is a state that the first version entered, or a transition that it took. */
unsigned search_mark_count(void);
bool search_is_marked(unsigned mark);
/* These two ask about the last step alone. */
bool search_just_marked(unsigned mark);
bool search_just_entered(unsigned state);
void search_host_forget_marks(void);
/* Reports the first version's states and transitions that were reached. */
void search_host_report(void);

#endif
