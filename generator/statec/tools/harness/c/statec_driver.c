/* Runs one machine on requests from standard input, one a line. session.py is the other end. */
#include <stdio.h>
#include <stdlib.h>

#include "statec_wire.h"

enum {
    MAX_ENTRIES = 50000, /* logged for one request; the rest are only counted */
    MAX_HELD = 8192      /* the latest of a quiet run's entries for moves */
};

/* What a host call returns: these in turn, and then the last again. */
typedef struct {
    HarnessValue *results;
    unsigned count, next;
} Script;

typedef struct {
    const char *word;
    unsigned number;
    uint64_t frame;
} Entry;

static const HarnessAdapter *adapter;
static void *machine;
static Script *scripts;
static bool *entered, *taken;
static bool *ignored; /* by call: the log leaves it out */
static uint64_t frame, entries, dropped;
static bool troubled; /* a fault or a broken invariant, in this request */
static bool goes_on;  /* the next request continues this run of frames */
static bool checking; /* host calls come from an invariant */
static bool watching; /* each call is logged with the fields that a host could read in it */

/* Reporting costs far more than running, so before first_logged_frame calls and transitions that
   stay are only counted, and moves are held back until it is known that they are the latest. */
static uint64_t first_logged_frame, skipped, held_count;
static bool *stays; /* by transition */
static Entry held[MAX_HELD];

/* ---- The log ---- */

static void put_entry(Entry entry, const HarnessValue *values, unsigned count)
{
    wire_begin(entry.word, entry.number);
    wire_put_value(harness_integer(HARNESS_UNSIGNED, entry.frame));
    for (unsigned i = 0; i < count; i++) {
        wire_put_value(values[i]);
    }
    wire_end();
}

static void release_held(void)
{
    uint64_t first = held_count > MAX_HELD ? held_count - MAX_HELD : 0;
    const uint64_t oldest = held[first % MAX_HELD].frame;
    /* A frame that has lost its first entries is left out whole, unless it is the only one. */
    if (first > 0 && oldest != held[(held_count - 1) % MAX_HELD].frame) {
        while (held[first % MAX_HELD].frame == oldest) {
            first++;
        }
    }
    for (uint64_t i = first; i < held_count; i++) {
        put_entry(held[i % MAX_HELD], NULL, 0);
    }
    skipped += first;
    held_count = 0;
}

static void log_entry(const char *word, unsigned number, bool essential, const HarnessValue *values,
                      unsigned count)
{
    if (++entries > MAX_ENTRIES && !essential) {
        dropped++;
        return;
    }
    const Entry entry = {word, number, frame};
    release_held();
    put_entry(entry, values, count);
}

/* The first of its kind is always reported, since coverage depends on it. */
static void log_move(const char *word, unsigned number, bool *is_seen)
{
    if (*is_seen && frame < first_logged_frame) {
        const Entry entry = {word, number, frame};
        held[held_count++ % MAX_HELD] = entry;
    } else {
        log_entry(word, number, !*is_seen, NULL, 0);
    }
    *is_seen = true;
}

void harness_entered(unsigned which, unsigned state)
{
    (void)which;
    log_move("entered", state, &entered[state]);
}

void harness_took(unsigned which, unsigned transition)
{
    (void)which;
    if (frame < first_logged_frame && stays[transition]) {
        skipped++;
    } else {
        log_move("took", transition, &taken[transition]);
    }
}

static void log_call(unsigned call, const HarnessValue *arguments, unsigned count)
{
    log_entry("called", call, false, arguments, count);
    for (unsigned i = 0; watching && !dropped && i < adapter->fields; i++) {
        const Entry entry = {"saw", i, frame};
        const HarnessValue value = adapter->read(machine, i);
        put_entry(entry, &value, 1);
    }
}

HarnessValue harness_called(unsigned which, unsigned call, const HarnessValue *arguments,
                            unsigned count)
{
    Script *script = &scripts[call];
    const HarnessValue result = script->count ? script->results[script->next] : harness_none();
    (void)which;
    if (!checking) {
        if (frame < first_logged_frame) {
            dropped += !ignored[call];
        } else if (!ignored[call]) {
            log_call(call, arguments, count);
        }
        script->next += script->next + 1 < script->count;
    }
    return result;
}

static void on_fault(StatecFault fault, const void *where)
{
    const HarnessValue member = harness_integer(HARNESS_UNSIGNED, adapter->acting());
    (void)where; /* a child that comes first in its parent has the parent's address */
    log_entry("fault", (unsigned)fault, !troubled, &member, 1);
    troubled = true;
}

static void check_invariants(void)
{
    checking = true;
    const int broken = adapter->broken_invariant(machine);
    checking = false;
    if (broken >= 0) {
        log_entry("broken", (unsigned)broken, true, NULL, 0);
        troubled = true;
    }
}

/* ---- Requests ---- */

static void start(void)
{
    adapter->start(machine);
    check_invariants();
}

static void stop(void)
{
    adapter->stop(machine);
}

static void save(void)
{
    wire_reply_value("saved", 0, adapter->save(machine));
}

static void load(void)
{
    wire_reply("loaded", adapter->load(machine, wire_read_value()));
    check_invariants();
}

static void run_frames(void)
{
    const unsigned count = wire_read_number();
    const double dt = wire_read_real();
    goes_on = wire_read_number();
    for (unsigned i = 0; i < count && !troubled; i++) {
        frame++;
        adapter->update(machine, dt);
        check_invariants();
    }
}

static void send_event(void)
{
    const unsigned event = wire_read_number();
    HarnessValue *arguments = wire_read_values(wire_read_number());
    wire_reply("taken", adapter->send(machine, event, arguments));
    free(arguments);
    check_invariants();
}

static void run_phase(void)
{
    const unsigned phase = wire_read_number();
    HarnessValue *arguments = wire_read_values(wire_read_number());
    adapter->run_phase(machine, phase, arguments);
    free(arguments);
    check_invariants();
}

/* Invariants are checked only if a setter ran: otherwise the machine has had no chance to react. */
static void store_fields(void)
{
    bool reacted = false;
    for (unsigned left = wire_read_number(); left > 0; left--) {
        const bool through_setter = wire_read_number();
        const unsigned field = wire_read_number();
        const HarnessValue value = wire_read_value();
        if (through_setter) {
            reacted |= adapter->call_setter(machine, field, value);
        } else {
            adapter->write(machine, field, value);
        }
    }
    if (reacted) {
        check_invariants();
    }
}

static void script_call(void)
{
    Script *script = &scripts[wire_read_number()];
    free(script->results);
    script->next = 0;
    script->count = wire_read_number();
    script->results = wire_read_values(script->count);
}

static void keep_quiet(void)
{
    first_logged_frame = wire_read_bits();
    for (unsigned i = 0; i < adapter->transitions; i++) {
        stays[i] = wire_read_number();
    }
}

static void watch_calls(void)
{
    watching = true;
}

static void evaluate(void)
{
    wire_reply_value("value", 0, wire_read_value());
}

static void ignore_call(void)
{
    ignored[wire_read_number()] = true;
}

static void look(void)
{
    for (unsigned i = 1; i <= adapter->states; i++) {
        if (adapter->is_in(machine, i)) {
            wire_reply("active", i);
        }
    }
    for (unsigned i = 0; i < adapter->flags; i++) {
        if (adapter->flag(machine, i)) {
            wire_reply("flag", i);
        }
    }
    for (unsigned i = 0; i < adapter->fields; i++) {
        wire_reply_value("field", i, adapter->read(machine, i));
    }
    for (unsigned i = 0; i < adapter->timers; i++) {
        wire_reply_value("timer", i, adapter->timer(machine, i));
    }
    for (unsigned i = 0; i < adapter->stack_depth(machine); i++) {
        wire_reply("covered", adapter->covered(machine, i));
    }
    wire_reply_value("due", 0, adapter->next_due(machine));
}

static void serve(const char *word)
{
    static const struct {
        const char *word;
        void (*handle)(void);
    } requests[] = {
        {"start", start},        {"save", save},          {"load", load},
        {"stop", stop},          {"run", run_frames},     {"send", send_event},
        {"store", store_fields}, {"script", script_call}, {"evaluate", evaluate},
        {"look", look},          {"quiet", keep_quiet},   {"watch", watch_calls},
        {"phase", run_phase},    {"ignore", ignore_call},
    };
    for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++) {
        if (strcmp(word, requests[i].word) == 0) {
            entries = dropped = skipped = 0;
            troubled = goes_on = false;
            requests[i].handle();
            if (troubled || !goes_on) {
                release_held();
            }
            wire_reply("dropped", dropped);
            wire_reply("skipped", skipped);
            wire_reply_value("done", troubled, harness_integer(HARNESS_UNSIGNED, frame));
            return;
        }
    }
    exit(WIRE_BAD_REQUEST);
}

int main(int argc, char **argv)
{
    char word[16];
    adapter = wire_open(argc, argv);
    machine = wire_allocate(adapter->size, 1);
    scripts = wire_allocate(adapter->calls, sizeof *scripts);
    entered = wire_allocate(adapter->states, sizeof *entered);
    taken = wire_allocate(adapter->transitions, sizeof *taken);
    ignored = wire_allocate(adapter->calls, sizeof *ignored);
    stays = wire_allocate(adapter->transitions, sizeof *stays);
    statec_set_fault_handler(on_fault);
    adapter->init(machine);
    while (scanf("%15s", word) == 1) {
        serve(word);
    }
    return 0;
}
