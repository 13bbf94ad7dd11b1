/* Runs the first machine on requests from standard input, one a line. session.py is the other end.

   The user's code shares standard output, so each line of a reply starts with a mark, which is the
   program's argument. Each is flushed at once, so that a crash loses nothing that led to it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "statec_harness.h"

enum {
    MAX_ENTRIES = 50000, /* logged for one request; the rest are only counted */
    MAX_SHOWN = 4096,    /* bytes of one value */
    BAD_REQUEST = 70
};

/* What a host call returns: these in turn, and then the last again. */
typedef struct {
    HarnessValue *results;
    unsigned count, next;
} Script;

static const HarnessAdapter *adapter;
static void *machine;
static const char *mark;
static Script *scripts;
static bool *entered, *taken;
static uint64_t frame, entries, dropped;
static bool troubled; /* a fault or a broken invariant, in this request */
static bool checking; /* host calls come from an invariant */

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

/* ---- Replies ---- */

static void begin(const char *word, uint64_t number)
{
    (void)printf("\n%s %s %" PRIu64, mark, word, number);
}

static void end(void)
{
    (void)putchar('\n');
    (void)fflush(stdout);
}

static void put_bytes(char tag, const unsigned char *bytes, size_t size)
{
    (void)printf(" %c", tag);
    for (size_t i = 0; i < size && i < MAX_SHOWN; i++) {
        (void)printf("%02x", bytes[i]);
    }
}

static void put_value(HarnessValue value)
{
    if (value.kind == HARNESS_SIGNED) {
        (void)printf(" i%" PRId64, (int64_t)value.as.integer);
    } else if (value.kind == HARNESS_UNSIGNED) {
        (void)printf(" i%" PRIu64, value.as.integer);
    } else if (harness_is_real(value)) {
        uint64_t bits;
        memcpy(&bits, &value.as.real, sizeof bits);
        (void)printf(" %c%016" PRIx64, value.kind == HARNESS_FLOAT ? 'f' : 'd', bits);
    } else if (!harness_as_pointer(value)) {
        (void)printf(" n");
    } else if (value.kind == HARNESS_POINTER) {
        (void)printf(" p%" PRIuPTR, (uintptr_t)value.as.pointer);
    } else if (value.kind == HARNESS_TEXT) {
        value.size = value.size < MAX_SHOWN ? value.size : MAX_SHOWN;
        put_bytes('s', value.as.pointer, harness_text_length(value));
    } else {
        put_bytes('b', value.as.pointer, value.size);
    }
}

static void reply(const char *word, uint64_t number)
{
    begin(word, number);
    end();
}

static void reply_value(const char *word, unsigned number, HarnessValue value)
{
    begin(word, number);
    put_value(value);
    end();
}

/* ---- The log ---- */

static void log_entry(const char *word, unsigned number, bool essential, const HarnessValue *values,
                      unsigned count)
{
    if (++entries > MAX_ENTRIES && !essential) {
        dropped++;
        return;
    }
    begin(word, number);
    put_value(harness_integer(HARNESS_UNSIGNED, frame));
    for (unsigned i = 0; i < count; i++) {
        put_value(values[i]);
    }
    end();
}

void harness_entered(unsigned which, unsigned state)
{
    (void)which;
    log_entry("entered", state, !entered[state], NULL, 0);
    entered[state] = true;
}

void harness_took(unsigned which, unsigned transition)
{
    (void)which;
    log_entry("took", transition, !taken[transition], NULL, 0);
    taken[transition] = true;
}

HarnessValue harness_called(unsigned which, unsigned call, const HarnessValue *arguments,
                            unsigned count)
{
    Script *script = &scripts[call];
    const HarnessValue result = script->count ? script->results[script->next] : harness_none();
    (void)which;
    if (!checking) {
        log_entry("called", call, false, arguments, count);
        script->next += script->next + 1 < script->count;
    }
    return result;
}

static void on_fault(StatecFault fault, const void *where)
{
    (void)where;
    log_entry("fault", (unsigned)fault, !troubled, NULL, 0);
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

/* All numbers in a request are in hexadecimal. */
static uint64_t read_bits(void)
{
    char word[17];
    if (scanf("%16s", word) != 1) {
        exit(BAD_REQUEST);
    }
    return strtoull(word, NULL, 16);
}

static unsigned read_number(void)
{
    return (unsigned)read_bits();
}

static double read_real(void)
{
    const uint64_t bits = read_bits();
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* The machine may keep the text, so it is never freed. The chain tells leak checkers so. */
static HarnessValue read_text(void)
{
    static void *volatile chain;
    const unsigned length = read_number();
    void **link = allocate(sizeof(void *) + length, 1);
    char *text = (char *)(link + 1);
    *link = chain;
    chain = (void *)link;
    for (unsigned i = 0; i < length; i++) {
        text[i] = (char)read_number();
    }
    return harness_memory(HARNESS_TEXT, text, length);
}

static HarnessValue read_value(void)
{
    char tag = 0;
    if (scanf(" %c", &tag) != 1) {
        exit(BAD_REQUEST);
    }
    switch (tag) {
    case 'i': return harness_integer(HARNESS_SIGNED, read_bits());
    case 'u': return harness_integer(HARNESS_UNSIGNED, read_bits());
    case 'd': return harness_real(HARNESS_DOUBLE, read_real());
    case 's': return read_text();
    case 'x': return adapter->expression(read_number());
    default: return harness_none();
    }
}

static HarnessValue *read_values(unsigned count)
{
    HarnessValue *values = allocate(count, sizeof *values);
    for (unsigned i = 0; i < count; i++) {
        values[i] = read_value();
    }
    return values;
}

static void start(void)
{
    adapter->start(machine);
    check_invariants();
}

static void stop(void)
{
    adapter->stop(machine);
}

static void run_frames(void)
{
    const unsigned count = read_number();
    const double dt = read_real();
    for (unsigned i = 0; i < count && !troubled; i++) {
        frame++;
        adapter->update(machine, dt);
        check_invariants();
    }
}

static void send_event(void)
{
    const unsigned event = read_number();
    HarnessValue *arguments = read_values(read_number());
    reply("taken", adapter->send(machine, event, arguments));
    free(arguments);
    check_invariants();
}

/* Invariants are checked only if a setter ran: otherwise the machine has had no chance to react. */
static void store_fields(void)
{
    bool reacted = false;
    for (unsigned left = read_number(); left > 0; left--) {
        const bool through_setter = read_number();
        const unsigned field = read_number();
        const HarnessValue value = read_value();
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
    Script *script = &scripts[read_number()];
    free(script->results);
    script->next = 0;
    script->count = read_number();
    script->results = read_values(script->count);
}

static void evaluate(void)
{
    reply_value("value", 0, read_value());
}

static void look(void)
{
    for (unsigned i = 1; i <= adapter->states; i++) {
        if (adapter->is_in(machine, i)) {
            reply("active", i);
        }
    }
    for (unsigned i = 0; i < adapter->flags; i++) {
        if (adapter->flag(machine, i)) {
            reply("flag", i);
        }
    }
    for (unsigned i = 0; i < adapter->fields; i++) {
        reply_value("field", i, adapter->read(machine, i));
    }
    for (unsigned i = 0; i < adapter->timers; i++) {
        reply_value("timer", i, adapter->timer(machine, i));
    }
    for (unsigned i = 0; i < adapter->stack_depth(machine); i++) {
        reply("covered", adapter->covered(machine, i));
    }
    reply_value("due", 0, adapter->next_due(machine));
}

static void serve(const char *word)
{
    static const struct {
        const char *word;
        void (*handle)(void);
    } requests[] = {
        {"start", start},       {"stop", stop},          {"run", run_frames},
        {"send", send_event},   {"store", store_fields}, {"script", script_call},
        {"evaluate", evaluate}, {"look", look},
    };
    for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++) {
        if (strcmp(word, requests[i].word) == 0) {
            entries = dropped = 0;
            troubled = false;
            requests[i].handle();
            reply("dropped", dropped);
            reply_value("done", troubled, harness_integer(HARNESS_UNSIGNED, frame));
            return;
        }
    }
    exit(BAD_REQUEST);
}

int main(int argc, char **argv)
{
    char word[16];
    if (argc != 2) {
        return BAD_REQUEST;
    }
    mark = argv[1];
    adapter = harness_adapters[0];
    machine = allocate(adapter->size, 1);
    scripts = allocate(adapter->calls, sizeof *scripts);
    entered = allocate(adapter->states, sizeof *entered);
    taken = allocate(adapter->transitions, sizeof *taken);
    /* What the user's code prints just before a crash is worth seeing. */
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    statec_set_fault_handler(on_fault);
    adapter->init(machine);
    while (scanf("%15s", word) == 1) {
        serve(word);
    }
    return 0;
}
