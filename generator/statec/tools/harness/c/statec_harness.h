/* Any machine behind one interface. Each machine gets a generated adapter; a driver uses them.
   Drivers are C. An adapter is in its machine's language, so it must be valid as C and as C++. */
#ifndef STATEC_HARNESS_H
#define STATEC_HARNESS_H

#include "statec.h"

#if __STDC_HOSTED__ || defined(__cplusplus)
#include <string.h>
#else /* A compiler needs these two even where there is no library. */
void *memcpy(void *to, const void *from, size_t size);
void *memset(void *bytes, int value, size_t size);
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    HARNESS_NONE, /* no value; stored, it is zero */
    HARNESS_SIGNED,
    HARNESS_UNSIGNED,
    HARNESS_FLOAT,
    HARNESS_DOUBLE,
    HARNESS_TEXT, /* ends at a NUL or after `size` bytes; may be NULL */
    HARNESS_POINTER,
    HARNESS_BYTES /* `size` bytes of a struct or an array */
} HarnessKind;

/* Text and bytes are not copied: they point into the machine, or at a call's argument. */
typedef struct {
    HarnessKind kind;
    uint32_t size;
    union {
        uint64_t integer; /* two's complement if signed */
        double real;
        const void *pointer;
    } as;
} HarnessValue;

/* Fields, timers and invariants are numbered as in the Python class Subject; events, phases,
   calls, transitions and flags in spec order from 0; states in spec order from 1. Those of child
   machines follow their parent's. A machine is `size` bytes that may be copied freely. */
typedef struct {
    size_t size;
    unsigned states, transitions, fields, flags, calls, timers;

    void (*init)(void *machine);
    void (*start)(void *machine);
    void (*stop)(void *machine);
    /* Without `save: true` these do nothing. A save's bytes last until the next. */
    HarnessValue (*save)(const void *machine);
    unsigned (*load)(void *machine, HarnessValue bytes);
    void (*update)(void *machine, double dt); /* in the clock's unit */
    bool (*send)(void *machine, unsigned event, const HarnessValue *arguments);
    void (*run_phase)(void *machine, unsigned phase, const HarnessValue *arguments);
    /* Stores a value, and runs nothing. */
    void (*write)(void *machine, unsigned field, HarnessValue value);
    /* Calls NAME_set_FIELD. Does nothing and returns false if the field has no setter. */
    bool (*call_setter)(void *machine, unsigned field, HarnessValue value);
    /* Zeroes what the machine will never read again, so that equal states have equal bytes. */
    void (*forget)(void *machine);

    HarnessValue (*read)(const void *machine, unsigned field);
    bool (*flag)(const void *machine, unsigned flag);
    bool (*is_in)(const void *machine, unsigned state);
    HarnessValue (*timer)(const void *machine, unsigned timer); /* NONE unless it is counting */
    HarnessValue (*next_due)(const void *machine);              /* NONE for never */
    unsigned (*stack_depth)(const void *machine);
    unsigned (*covered)(const void *machine, unsigned level); /* a state; level 0 is the bottom */
    int (*broken_invariant)(void *machine);                   /* the first, or -1 */
    HarnessValue (*expression)(unsigned number); /* one of those compiled in on request */
    unsigned (*acting)(void); /* whose code is running: 0 for the machine's, else a descendant's */
} HarnessAdapter;

/* One for each machine in the program, then NULL. */
extern const HarnessAdapter *const harness_adapters[];

/* The driver defines these three, and hears of faults through statec_set_fault_handler.
   `which` is an index into harness_adapters. */
void harness_entered(unsigned which, unsigned state);
void harness_took(unsigned which, unsigned transition);
HarnessValue harness_called(unsigned which, unsigned call, const HarnessValue *arguments,
                            unsigned count);

/* ---- Making values ---- */

static inline HarnessValue harness_integer(HarnessKind kind, uint64_t integer)
{
    const HarnessValue value = {kind, 0, {integer}};
    return value;
}

static inline HarnessValue harness_none(void)
{
    return harness_integer(HARNESS_NONE, 0);
}

static inline HarnessValue harness_real(HarnessKind kind, double real)
{
    HarnessValue value = {kind, 0, {0}};
    value.as.real = real;
    return value;
}

static inline HarnessValue harness_memory(HarnessKind kind, const void *pointer, size_t size)
{
    HarnessValue value = {kind, (uint32_t)size, {0}};
    value.as.pointer = pointer;
    return value;
}

/* ---- Using values ---- */

static inline bool harness_is_real(HarnessValue value)
{
    return value.kind == HARNESS_FLOAT || value.kind == HARNESS_DOUBLE;
}

static inline double harness_as_real(HarnessValue value)
{
    if (harness_is_real(value)) {
        return value.as.real;
    }
    return value.kind == HARNESS_SIGNED ? (double)(int64_t)value.as.integer
                                        : (double)value.as.integer;
}

static inline void *harness_as_pointer(HarnessValue value)
{
    return value.kind >= HARNESS_TEXT ? (void *)value.as.pointer : NULL;
}

static inline size_t harness_text_length(HarnessValue text)
{
    const char *characters = (const char *)harness_as_pointer(text);
    size_t length = 0;
    while (characters && length < text.size && characters[length]) {
        length++;
    }
    return length;
}

/* Into a struct or an array. What the value does not fill is zeroed. */
static inline void harness_store_bytes(void *place, size_t size, HarnessValue value)
{
    const size_t length = value.kind == HARNESS_TEXT ? harness_text_length(value) : value.size;
    memset(place, 0, size);
    if (harness_as_pointer(value)) {
        memcpy(place, value.as.pointer, length < size ? length : size);
    }
}

/* ---- Places whose type only the compiler knows ---- */

#ifdef __cplusplus
}
#include "statec_places.hpp"
#else

/* C99 cannot name an expression's type, but arithmetic on a zero of that type shows its kind. */
#define HARNESS_ZERO(x) (0 ? (x) : 0)
#define HARNESS_IS_REAL(x) ((HARNESS_ZERO(x) + 1) / 2 > 0)
#define HARNESS_IS_SIGNED(x) (HARNESS_ZERO(x) - 1 < 1)
#define HARNESS_NUMBER(x)                                                                          \
    (HARNESS_IS_REAL(x)                                                                            \
         ? harness_real(sizeof((x) + 0) == sizeof(float) ? HARNESS_FLOAT : HARNESS_DOUBLE,         \
                        (double)(x))                                                               \
         : harness_integer(HARNESS_IS_SIGNED(x) ? HARNESS_SIGNED : HARNESS_UNSIGNED,               \
                           (uint64_t)(x)))

#define HARNESS_STORE_NUMBER(place, value)                                                         \
    do {                                                                                           \
        if (HARNESS_IS_REAL(place) || harness_is_real(value)) {                                    \
            (place) = harness_as_real(value);                                                      \
        } else {                                                                                   \
            (place) = (int64_t)(value).as.integer;                                                 \
        }                                                                                          \
    } while (0)

#define HARNESS_STORE_POINTER(place, value) ((place) = harness_as_pointer(value))

/* These compile only if it is one. */
#define HARNESS_REQUIRE_NUMBER(x) ((void)((x)*1.0))
#define HARNESS_REQUIRE_BOOL(x) ((void)_Generic(x, _Bool : 0))

#endif

/* Names a member in an initializer. C++ also needs them in the struct's order. */
#if defined(__cplusplus) && !defined(__GNUC__)
#define HARNESS_MEMBER(name)
#else
#define HARNESS_MEMBER(name) .name =
#endif

#ifdef __GNUC__
#define HARNESS_EXTENSION __extension__
#else
#define HARNESS_EXTENSION
#endif

#endif
