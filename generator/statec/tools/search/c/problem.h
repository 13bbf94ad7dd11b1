/* What to search: the machines, what a host may do to them, and the bounds.
   problem_text.py writes it. */
#ifndef SEARCH_PROBLEM_H
#define SEARCH_PROBLEM_H

#include "statec_harness.h"

#define SEARCH_ABSENT 0xFFFFFFFFU /* the number of something that only the other version has */

enum {
    SEARCH_MAX_SIDES = 2
};

/* One thing's number in each version. */
typedef struct {
    unsigned in[SEARCH_MAX_SIDES];
} Pair;

typedef struct {
    Pair *items;
    unsigned count;
} Pairs;

/* The values to try for one thing. */
typedef struct {
    HarnessValue *values;
    unsigned count;
} Domain;

typedef struct {
    Pair field;
    bool is_watched;   /* then its value is part of the state */
    bool starts_apart; /* its default differs between the versions */
    size_t written;    /* if so, the offset in a state of a byte that says it has been written */
    Domain domain;
} Input;

/* An action can read this input while this state is active. State 0 means at any time. */
typedef struct {
    unsigned input, side, state;
} Reader;

typedef enum {
    ACTION_START,
    ACTION_SETTER,
    ACTION_EVENT,
    ACTION_FRAME,
    ACTION_STOP,
    ACTION_PHASE
} ActionKind;

typedef struct {
    ActionKind kind;
    Pair number; /* of the event or the phase, or of the setter's field */
    Domain *parameters;
    unsigned parameter_count;
    Reader *readers;
    unsigned reader_count;
} Action;

typedef struct {
    bool counts_frames;
    Domain boundaries; /* how much of it a frame should leave; below zero, how late it is */
} Countdown;

/* From wherever the source is active, some steps must lead to the target. */
typedef struct {
    unsigned source, target;
} Goal;

typedef struct {
    const HarnessAdapter *adapter;
    unsigned which;  /* in harness_adapters */
    size_t offset;   /* of its machine in a state */
    unsigned *calls; /* for each of its calls, an index into Problem.results */
    Countdown *timers;
    /* Fields that lie outside the machine. A state has their values after the machine's bytes. */
    unsigned *outside, outside_count;
    size_t outside_offset;
} Side;

typedef struct {
    uint64_t max_states, max_bytes;
    double max_seconds;
    uint64_t watch_from; /* from this try on, each is announced */
    uint64_t suspect;    /* the try that never returns, whose steps are wanted */

    Side sides[SEARCH_MAX_SIDES];
    unsigned side_count;
    size_t width; /* of a state: the machines, one after the other */

    unsigned char *initial; /* the state before start */

    double tick, short_frame;
    double least_frame, most_frame;
    double resolution;       /* frames are rounded to multiples of this, unless it is 0 */
    bool is_stand_in;        /* for a search with finer frames, which may lead out of a trap */
    unsigned allowed_faults; /* a bit for each past which the search does not go */
    Domain frames;           /* lengths to try in every state */
    Domain *results;
    unsigned call_count;
    Input *inputs;
    unsigned input_count;
    Action *actions; /* the first is start */
    unsigned action_count;
    Pairs states, flags, fields; /* what is compared between the versions */
    Goal *goals;
    unsigned goal_count;
    /* States whose code depends on a value that the search does not choose. */
    unsigned *uncertain, uncertain_count;
    bool wants_tours;
} Problem;

extern Problem search_problem;

void search_read_problem(void);

#endif
