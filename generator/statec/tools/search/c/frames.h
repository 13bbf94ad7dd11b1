/* Picks the frames that are worth running from a state: time jumps from deadline to deadline. */
#ifndef SEARCH_FRAMES_H
#define SEARCH_FRAMES_H

#include "problem.h"

typedef struct {
    double dt;
    uint32_t count; /* above one only on the way to a timer that counts frames */
} Run;

typedef struct {
    Run *items;
    unsigned count;
} Runs;

void search_frames_open(void);
/* `before` is the state that led to this one. The result lasts until the next call. */
Runs search_frames_from(const unsigned char *state, const unsigned char *before);

#endif
