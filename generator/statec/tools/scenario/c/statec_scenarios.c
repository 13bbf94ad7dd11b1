#include "statec_scenarios.h"

#if __STDC_HOSTED__ && !defined(STATEC_NO_MAIN)
#include <stdio.h>
#endif

#define ADAPTER (statec_suite.adapter)
#define MACHINE (statec_suite.machine)

enum {
    FIRST_REFUSAL = 2 /* of StatecLoad */
};

typedef struct {
    const char *name;
    StatecCallTest call_test;
    uint32_t calls;
    unsigned loaded;
    int broken; /* an invariant's number, or -1 */
    bool has_failed, has_fault, has_wrong_call, was_taken;
    bool is_checking; /* host calls come from an invariant */
    bool must_check;  /* the machine has run since its invariants were checked */
} Run;

static Run run;
static void (*output)(const char *text);

/* ---- The report ---- */

static void put(const char *text)
{
    if (output) {
        output(text);
    }
}

static void put_number(uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    char *first = &digits[sizeof digits - 1];
    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    put(first);
}

static bool is_number(HarnessValue value)
{
    return value.kind != HARNESS_NONE && value.kind < HARNESS_TEXT;
}

static bool is_negative(HarnessValue value)
{
    return harness_as_real(value) < 0;
}

/* A fraction is cut after six places. Anything but a number of ordinary size is left out. */
static void put_actual(HarnessValue value)
{
    const double size = is_negative(value) ? -harness_as_real(value) : harness_as_real(value);
    if (!is_number(value) || (harness_is_real(value) && !(size < 1e18))) {
        return;
    }
    put(is_negative(value) ? "  actual: -" : "  actual: ");
    if (harness_is_real(value)) {
        const uint32_t millionths = (uint32_t)((size - (double)(uint64_t)size) * 1e6);
        put_number((uint64_t)size);
        put(".");
        for (uint32_t place = 100000; place > 0; place /= 10) {
            put_number(millionths / place % 10);
        }
    } else {
        put_number(is_negative(value) ? 0 - value.as.integer : value.as.integer);
    }
    put("\n");
}

static void fail(unsigned line, const char *message, const char *prefix, const char *detail)
{
    run.has_failed = true;
    put(statec_suite.file);
    put(":");
    put_number(line);
    put(": error: ");
    put(message);
    put(prefix);
    put(detail);
    put("\n  scenario: ");
    put(run.name);
    put("\n  active:");
    for (unsigned state = 1; state <= ADAPTER->states; state++) {
        if (statec_suite.state_names[state] && statec_test_in(state)) {
            put(" ");
            put(statec_suite.state_names[state]);
        }
    }
    put("\n");
}

/* ---- The host ---- */

void harness_entered(unsigned which, unsigned state)
{
    (void)which;
    (void)state;
}

void harness_took(unsigned which, unsigned transition)
{
    (void)which;
    (void)transition;
}

HarnessValue harness_called(unsigned which, unsigned call, const HarnessValue *arguments,
                            unsigned count)
{
    StatecScript *script = &statec_suite.scripts[call];
    const HarnessValue result = script->count ? script->results[script->next] : harness_none();
    (void)which;
    (void)count;
    if (!run.is_checking) {
        if (run.call_test && !run.has_wrong_call && !script->is_ignored) {
            run.has_wrong_call = !run.call_test((unsigned)run.calls++, call, arguments);
        }
        script->next += script->next + 1 < script->count ? 1U : 0U;
    }
    return result;
}

static void on_fault(StatecFault fault, const void *machine)
{
    (void)machine;
    run.has_fault = true;
    statec_suite.faults[ADAPTER->acting()] |= 1U << (unsigned)fault;
}

static void check_invariants(void)
{
    run.is_checking = true;
    run.broken = ADAPTER->broken_invariant(MACHINE);
    run.is_checking = run.must_check = false;
}

/* ---- Steps ---- */

void statec_test_start(void)
{
    if (!run.has_failed) {
        ADAPTER->start(MACHINE);
        run.must_check = true;
    }
}

void statec_test_stop(void)
{
    if (!run.has_failed) {
        ADAPTER->stop(MACHINE);
    }
}

void statec_test_run(uint32_t frames, double dt)
{
    for (; frames > 0 && !run.has_failed && !run.has_fault && run.broken < 0; frames--) {
        ADAPTER->update(MACHINE, dt);
        check_invariants();
    }
}

void statec_test_send(unsigned event, const HarnessValue *arguments)
{
    if (!run.has_failed) {
        run.was_taken = ADAPTER->send(MACHINE, event, arguments);
        run.must_check = true;
    }
}

void statec_test_phase(unsigned phase, const HarnessValue *arguments)
{
    if (!run.has_failed) {
        ADAPTER->run_phase(MACHINE, phase, arguments);
        run.must_check = true;
    }
}

void statec_test_store(unsigned field, HarnessValue value, bool through_setter)
{
    if (!run.has_failed && through_setter) {
        run.must_check = ADAPTER->call_setter(MACHINE, field, value) || run.must_check;
    } else if (!run.has_failed) {
        ADAPTER->write(MACHINE, field, value);
    }
}

void statec_test_returns(unsigned call, const HarnessValue *results, unsigned count)
{
    StatecScript *script = &statec_suite.scripts[call];
    script->results = results;
    script->count = count;
    script->next = 0;
}

HarnessValue statec_test_save(unsigned line, unsigned char *bytes)
{
    const HarnessValue save = run.has_failed ? harness_none() : ADAPTER->save(MACHINE);
    if (save.size > 0) {
        memcpy(bytes, save.as.pointer, save.size);
    } else if (!run.has_failed) {
        fail(line, "the machine cannot be saved while an event with a pointer waits", "", "");
    }
    return harness_memory(HARNESS_BYTES, bytes, save.size);
}

void statec_test_load(unsigned line, HarnessValue save, bool may_refuse)
{
    if (!run.has_failed) {
        run.loaded = ADAPTER->load(MACHINE, save);
        run.must_check = true;
        if (run.loaded >= FIRST_REFUSAL && !may_refuse) {
            fail(line, "the machine refuses this save", "", "");
        }
    }
}

void statec_test_done(unsigned line, bool may_fault)
{
    if (run.has_failed) {
        return;
    }
    if (run.must_check) {
        check_invariants();
    }
    if (run.broken >= 0) {
        fail(line, "an invariant is broken: ", "", statec_suite.invariants[run.broken]);
    } else if (run.has_fault && !may_fault) {
        unsigned member = 0, fault = 0;
        while (!statec_suite.faults[member]) {
            member++;
        }
        while (!(statec_suite.faults[member] >> fault & 1U)) {
            fault++;
        }
        fail(line, "the machine raised the fault ", statec_suite.prefixes[member],
             statec_suite.fault_names[fault]);
    }
}

void statec_test_expect(unsigned line, const char *text, bool holds)
{
    if (!holds && !run.has_failed) {
        fail(line, "expected ", "", text);
    }
}

void statec_test_expect_value(unsigned line, const char *text, HarnessValue value, HarnessValue low,
                              HarnessValue high)
{
    if (!run.has_failed && !statec_test_matches(value, low, high)) {
        fail(line, "expected ", "", text);
        put_actual(value);
    }
}

void statec_test_ignore(unsigned call)
{
    statec_suite.scripts[call].is_ignored = true;
}

void statec_test_watch(StatecCallTest test)
{
    run.call_test = test;
    run.calls = 0;
    run.has_wrong_call = run.has_fault = false;
    for (unsigned member = 0; statec_suite.prefixes[member]; member++) {
        statec_suite.faults[member] = 0;
    }
}

/* ---- What an `expect` can ask ---- */

static bool is_at_most(HarnessValue a, HarnessValue b, bool as_floats)
{
    if (as_floats) {
        return (float)harness_as_real(a) <= (float)harness_as_real(b);
    }
    if (harness_is_real(a) || harness_is_real(b)) {
        return harness_as_real(a) <= harness_as_real(b);
    }
    return is_negative(a) != is_negative(b) ? is_negative(a) : a.as.integer <= b.as.integer;
}

static bool is_nan(HarnessValue value)
{
    return !is_at_most(value, value, false);
}

bool statec_test_matches(HarnessValue value, HarnessValue low, HarnessValue high)
{
    if (is_number(value) || is_number(low)) {
        const bool as_floats = value.kind == HARNESS_FLOAT;
        return is_number(value) && is_number(low) &&
               ((is_at_most(low, value, as_floats) && is_at_most(value, high, as_floats)) ||
                (is_nan(low) && is_nan(value)));
    }
    const char *actual = (const char *)harness_as_pointer(value);
    const char *wanted = (const char *)harness_as_pointer(low);
    if (value.kind != HARNESS_TEXT || !actual || !wanted) {
        return actual == wanted;
    }
    const size_t length = harness_text_length(value);
    size_t same = 0;
    while (same < length && actual[same] == wanted[same]) {
        same++;
    }
    return same == length && harness_text_length(low) == length;
}

bool statec_test_in(unsigned state)
{
    return ADAPTER->is_in(MACHINE, state);
}

bool statec_test_flag(unsigned flag)
{
    return ADAPTER->flag(MACHINE, flag);
}

HarnessValue statec_test_field(unsigned field)
{
    return run.has_failed ? harness_none() : ADAPTER->read(MACHINE, field);
}

bool statec_test_running(unsigned timer)
{
    return is_number(ADAPTER->timer(MACHINE, timer));
}

HarnessValue statec_test_remaining(unsigned timer)
{
    return statec_test_running(timer) ? ADAPTER->timer(MACHINE, timer)
                                      : harness_integer(HARNESS_UNSIGNED, 0);
}

HarnessValue statec_test_next_due(void)
{
    return ADAPTER->next_due(MACHINE);
}

unsigned statec_test_covered_at(unsigned first, unsigned last, unsigned place)
{
    for (unsigned level = 0; level < ADAPTER->stack_depth(MACHINE); level++) {
        const unsigned state = ADAPTER->covered(MACHINE, level);
        if (state >= first && state <= last && place-- == 0) {
            return state;
        }
    }
    return 0;
}

bool statec_test_called(unsigned count)
{
    return !run.has_wrong_call && run.calls == count;
}

unsigned statec_test_faults(unsigned member)
{
    return statec_suite.faults[member];
}

unsigned statec_test_loaded(void)
{
    return run.loaded;
}

bool statec_test_taken(void)
{
    return run.was_taken;
}

double statec_test_over_zero(double number)
{
    volatile double zero = 0;
    return number / zero;
}

/* ---- The program ---- */

unsigned statec_run_scenarios(void (*print)(const char *text))
{
    unsigned passed = 0, failed = 0;
    output = print;
    statec_set_fault_handler(on_fault);
    for (const StatecScenario *scenario = statec_suite.scenarios; scenario->name; scenario++) {
        memset(&run, 0, sizeof run);
        memset(statec_suite.scripts, 0, ADAPTER->calls * sizeof *statec_suite.scripts);
        run.name = scenario->name;
        run.broken = -1;
        ADAPTER->init(MACHINE);
        scenario->run();
        ++*(run.has_failed ? &failed : &passed);
    }
    put(statec_suite.file);
    put(": ");
    put_number(passed);
    put(" passed, ");
    put_number(failed);
    put(" failed\n");
    return failed;
}

#if __STDC_HOSTED__ && !defined(STATEC_NO_MAIN)
/* It flushes, so that a crash loses nothing that led to it. */
static void print_to_stdout(const char *text)
{
    (void)fputs(text, stdout);
    (void)fflush(stdout);
}

int main(void)
{
    return statec_run_scenarios(print_to_stdout) > 0;
}
#elif !defined(STATEC_NO_MAIN)
int main(void)
{
    return statec_run_scenarios(NULL) > 0;
}
#endif
