#include "statec_wire.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <signal.h>
#include <windows.h>
#endif

enum {
    MAX_SHOWN = 4096 /* bytes of one value */
};

static const char *mark;
static const HarnessAdapter *wire_adapter;

#ifdef _WIN32
/* Ends the program with the exception's code, where a dialog or a debugger would seem a hang. */
static LONG WINAPI on_crash(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    return EXCEPTION_EXECUTE_HANDLER;
}

/* Otherwise `abort` may open a dialog, and ends with the same status as exit(3). */
static void on_abort(int number)
{
    (void)number;
    _exit(0x40000015); /* STATUS_FATAL_APP_EXIT */
}
#endif

const HarnessAdapter *wire_open(int argc, char **argv)
{
    if (argc != 3) {
        exit(WIRE_BAD_REQUEST);
    }
    mark = argv[1];
    wire_adapter = harness_adapters[strtoul(argv[2], NULL, 10)];
    /* What the user's code prints just before a crash is worth seeing. */
#ifdef _WIN32
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* _IOLBF is full buffering here */
    (void)SetUnhandledExceptionFilter(on_crash);
    (void)signal(SIGABRT, on_abort);
#else
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
    return wire_adapter;
}

void *wire_allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

/* ---- Replies ---- */

void wire_begin(const char *word, uint64_t number)
{
    (void)printf("\n%s %s %" PRIu64, mark, word, number);
}

void wire_end(void)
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

void wire_put_value(HarnessValue value)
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

void wire_reply(const char *word, uint64_t number)
{
    wire_begin(word, number);
    wire_end();
}

void wire_reply_value(const char *word, unsigned number, HarnessValue value)
{
    wire_begin(word, number);
    wire_put_value(value);
    wire_end();
}

/* ---- Requests ---- */

uint64_t wire_read_bits(void)
{
    char word[17];
    if (scanf("%16s", word) != 1) {
        exit(WIRE_BAD_REQUEST);
    }
    return strtoull(word, NULL, 16);
}

unsigned wire_read_number(void)
{
    return (unsigned)wire_read_bits();
}

double wire_read_real(void)
{
    const uint64_t bits = wire_read_bits();
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* The machine may keep the text, so it is never freed. The chain tells leak checkers so. */
static HarnessValue read_text(void)
{
    static void *volatile chain;
    const unsigned length = wire_read_number();
    void **link = wire_allocate(sizeof(void *) + length, 1);
    char *text = (char *)(link + 1);
    *link = chain;
    chain = (void *)link;
    for (unsigned i = 0; i < length; i++) {
        text[i] = (char)wire_read_number();
    }
    return harness_memory(HARNESS_TEXT, text, length);
}

HarnessValue wire_read_value(void)
{
    char tag = 0;
    if (scanf(" %c", &tag) != 1) {
        exit(WIRE_BAD_REQUEST);
    }
    switch (tag) {
    case 'i': return harness_integer(HARNESS_SIGNED, wire_read_bits());
    case 'u': return harness_integer(HARNESS_UNSIGNED, wire_read_bits());
    case 'd': return harness_real(HARNESS_DOUBLE, wire_read_real());
    case 's': return read_text();
    case 'x': return wire_adapter->expression(wire_read_number());
    default: return harness_none();
    }
}

HarnessValue *wire_read_values(unsigned count)
{
    HarnessValue *values = wire_allocate(count, sizeof *values);
    for (unsigned i = 0; i < count; i++) {
        values[i] = wire_read_value();
    }
    return values;
}
