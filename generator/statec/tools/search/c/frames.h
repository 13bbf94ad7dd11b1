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
/* Of a timer of the first version. Zero unless it is counting, and counts time. */
double search_time_left(const unsigned char *state, unsigned timer);
/* Whether the length of a frame from this state can make a difference. */
bool search_frames_matter(const unsigned char *state);

#endif
