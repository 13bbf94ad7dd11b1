/* Runs scenarios that were written as C. It needs no heap, no input and no operating system. */
#ifndef STATEC_SCENARIOS_H
#define STATEC_SCENARIOS_H

#include "statec_harness.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns how many scenarios failed. The report goes to `print` in pieces, unless that is NULL.
   To call this from a main of your own, define STATEC_NO_MAIN. */
unsigned statec_run_scenarios(void (*print)(const char *text));

/* ---- The rest is for the scenarios' own file ---- */

typedef struct {
    const char *name;
    void (*run)(void);
} StatecScenario;

/* What a host call returns: these in turn, and then the last again. */
typedef struct {
    const HarnessValue *results;
    unsigned count, next;
    bool is_ignored; /* by `calls` */
} StatecScript;

typedef struct {
    const char *file;
    const HarnessAdapter *adapter;
    void *machine;
    StatecScript *scripts;          /* by call */
    const char *const *state_names; /* by number; NULL for one that only holds others */
    const char *const *invariants;  /* where each is written */
    const char *const *fault_names;
    const char *const
        *prefixes;    /* the machine's is empty, then each child's path; ends with NULL */
    unsigned *faults; /* for each of those, a bit for each fault */
    const StatecScenario *scenarios; /* ends with one that has no name */
} StatecSuite;

extern const StatecSuite statec_suite;

/* Is this what the call at that place in an `expect` should be? */
typedef bool (*StatecCallTest)(unsigned place, unsigned call, const HarnessValue *arguments);

/* After a failure, these do nothing until the next scenario. */
void statec_test_start(void);
void statec_test_stop(void);
void statec_test_run(uint32_t frames, double dt);
void statec_test_send(unsigned event, const HarnessValue *arguments);
void statec_test_phase(unsigned phase, const HarnessValue *arguments);
void statec_test_store(unsigned field, HarnessValue value, bool through_setter);
void statec_test_returns(unsigned call, const HarnessValue *results, unsigned count);
void statec_test_ignore(unsigned call);
/* Returns the save, which it keeps in `bytes`. */
HarnessValue statec_test_save(unsigned line, unsigned char *bytes);
/* A save that is refused is a failure, unless `may_refuse`. */
void statec_test_load(unsigned line, HarnessValue save, bool may_refuse);
/* Ends the step on that line. It fails on a broken invariant, and on a fault unless `may_fault`. */
void statec_test_done(unsigned line, bool may_fault);
void statec_test_expect(unsigned line, const char *text, bool holds);
void statec_test_expect_value(unsigned line, const char *text, HarnessValue value, HarnessValue low,
                              HarnessValue high);
/* Forgets the calls and the faults so far. Calls are tested as they come, so none is stored. */
void statec_test_watch(StatecCallTest test);

bool statec_test_matches(HarnessValue value, HarnessValue low, HarnessValue high);
bool statec_test_in(unsigned state);
bool statec_test_flag(unsigned flag);
HarnessValue statec_test_field(unsigned field);
bool statec_test_running(unsigned timer);
HarnessValue statec_test_remaining(unsigned timer);
HarnessValue statec_test_next_due(void);
/* Of the covered states with a number from `first` to `last`: the one at that place, or 0. */
unsigned statec_test_covered_at(unsigned first, unsigned last, unsigned place);
bool statec_test_called(unsigned count);
unsigned statec_test_faults(unsigned member);
unsigned statec_test_loaded(void);
bool statec_test_taken(void);
/* For NaN and infinity, which a freestanding program has no names for. */
double statec_test_over_zero(double number);

#ifdef __cplusplus
}
#endif

#endif
