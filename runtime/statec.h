/* The statec runtime: what generated machines and their hosts share. C99, no heap, no OS.

   Part 1 is for hosts: faults, the frame clock, the ring and tracing. Part 2 is what generated code
   calls. They share a file, so that it and statec.c are all that a machine without saves needs. */
#ifndef STATEC_H
#define STATEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifndef STATEC_NO_FLOAT
#include <float.h>
#endif
#if defined(STATEC_TRACE) && __STDC_HOSTED__
#include <stdio.h>
#endif
#if defined(STATEC_PROGMEM_NAMES) && defined(__AVR__)
#include <avr/pgmspace.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Part 1: for hosts ==== */

/* Follows a handler's parameters. SDCC needs it to pass several arguments through a pointer. */
#if defined(__SDCC_mcs51) || defined(__SDCC_ds390) || defined(__SDCC_hc08) || defined(__SDCC_s08)
#define STATEC_HANDLER __reentrant
#else
#define STATEC_HANDLER
#endif

/* What NAME_next_due returns when no timer is running. */
#ifndef STATEC_NO_FLOAT
#define STATEC_NEVER FLT_MAX
#endif
#define STATEC_NEVER_TICKS ((uint32_t)0xFFFFFFFFUL) /* UINT32_MAX, which AVR hides from C++ */

/* ---- Faults ---- */

typedef enum {
    STATEC_FAULT_QUEUE_FULL,
    STATEC_FAULT_STACK_FULL,
    STATEC_FAULT_STACK_EMPTY,
    STATEC_FAULT_LIVELOCK,
    STATEC_FAULT_REENTERED,
    STATEC_FAULT_BAD_DT,
    STATEC_FAULT_TIMER_OVERFLOW
} StatecFault;

typedef void (*StatecFaultHandler)(StatecFault fault, const void *machine) STATEC_HANDLER;

/* NULL restores the default, which aborts on a desktop system and traps on bare metal. */
void statec_set_fault_handler(StatecFaultHandler handler);
const char *statec_fault_name(StatecFault fault);

/* ---- The frame clock ---- */

/* Turns the time that really passed into a number of equal frames. The unit is the host's own. */
typedef struct {
    uint32_t step;       /* the length of a frame */
    uint32_t lag;        /* time not yet run, less than step; interpolate by (float)lag / step */
    unsigned max_frames; /* the most that one call returns */
} StatecClock;

/* A step or max_frames of zero counts as one. */
void statec_clock_init(StatecClock *clock, uint32_t step, unsigned max_frames);
/* Returns how many frames to run now. Frames past max_frames are dropped, so that after a stall the
   program resumes instead of racing to catch up. */
unsigned statec_clock_advance(StatecClock *clock, uint32_t elapsed);
/* How long the host may sleep before the next frame: 1 to step. */
uint32_t statec_clock_until_next(const StatecClock *clock);

/* ---- The ring: from one interrupt or thread to one other, with no lock ---- */

/* An index must be read and written in one instruction. */
#if defined(__AVR__) || defined(__SDCC)
typedef uint8_t StatecRingIndex;
#else
typedef unsigned StatecRingIndex;
#endif
#define STATEC_RING_MAX_CAPACITY ((size_t)((StatecRingIndex)(-1) / 2U))

/* Private. The indexes go round at twice the capacity, which tells a full ring from an empty one
   without wasting an item. */
typedef struct {
    unsigned char *items;
    size_t item_size;
    StatecRingIndex capacity;
    volatile StatecRingIndex head; /* only the producer writes it */
    volatile StatecRingIndex tail; /* only the consumer writes it */
} StatecRing;

/* `items` is the host's array of `capacity` items. Call this before either side starts. Returns
   false, and leaves a ring that takes nothing, unless capacity is 1 to STATEC_RING_MAX_CAPACITY. */
bool statec_ring_init(StatecRing *ring, void *items, size_t item_size, size_t capacity);
/* For the producer. Copies *item in, or returns false if the ring is full. */
bool statec_ring_push(StatecRing *ring, const void *item);
/* For the consumer. Moves the oldest item to *item, or returns false if the ring is empty. */
bool statec_ring_pop(StatecRing *ring, void *item);

/* ---- Tracing ---- */

/* All of it is in this header, so that it costs nothing when off, and so that only the machines to
   be traced and the file that sets the handler need STATEC_TRACE. */
#ifdef STATEC_TRACE

/* One transition. The strings are literals, so they may be kept. */
typedef struct {
    const void *machine;
    const char *from;
    const char *to;
    const char *why; /* the trigger as the spec spells it */
} StatecTrace;

typedef void (*StatecTraceHandler)(const StatecTrace *move, void *context) STATEC_HANDLER;

/* One transition of a machine with `trace_numbers`. Its bytes are the same on every chip: the
   spec's version, the transition's number and the innermost state, each in two, low byte first. */
typedef struct {
    uint8_t bytes[6];
} StatecNumbers;

typedef void (*StatecNumbersHandler)(const void *machine, const StatecNumbers *move,
                                     void *context) STATEC_HANDLER;

/* Private. Every traced file defines it, and the linker keeps one. */
typedef struct {
    StatecTraceHandler handler;
    void *context;
    StatecNumbersHandler numbers_handler;
    void *numbers_context;
} StatecTracer;
#if defined(_WIN32) || defined(__CYGWIN__)
__declspec(selectany) StatecTracer statec_tracer = {NULL, NULL, NULL, NULL};
#elif defined(__SDCC)
extern StatecTracer statec_tracer; /* it has no weak symbols, so statec.c needs STATEC_TRACE too */
#else
extern StatecTracer statec_tracer;
__attribute__((weak)) StatecTracer statec_tracer = {NULL, NULL, NULL, NULL};
#endif

/* One handler serves all machines. With NULL, the default, nothing is traced. */
static inline void statec_set_trace_handler(StatecTraceHandler handler, void *context)
{
    statec_tracer.handler = handler;
    statec_tracer.context = context;
}

#if __STDC_HOSTED__ && !defined(__SDCC)
/* A handler that prints "Ready -> Playing (when space)". Its context is a FILE *; NULL is stderr.
 */
static inline void statec_trace_print(const StatecTrace *move, void *file)
{
    FILE *stream = file != NULL ? (FILE *)file : stderr;
#if defined(STATEC_PROGMEM_NAMES) && defined(__AVR__)
    (void)fprintf_P(stream, PSTR("%S -> %S (%S)\n"), move->from, move->to, move->why);
#else
    (void)fprintf(stream, "%s -> %s (%s)\n", move->from, move->to, move->why);
#endif
}
#endif

/* The latest transitions, in the host's array. */
typedef struct {
    StatecTrace *moves;
    size_t capacity;
    size_t count; /* how many it holds */
    size_t next;  /* private */
} StatecTraceLog;

static inline void statec_trace_log_init(StatecTraceLog *log, StatecTrace *moves, size_t capacity)
{
    log->moves = moves;
    log->capacity = capacity;
    log->count = 0;
    log->next = 0;
}

/* A handler whose context is a StatecTraceLog *. When that is full, the oldest entry gives way. */
static inline void statec_trace_record(const StatecTrace *move, void *context) STATEC_HANDLER
{
    StatecTraceLog *log = (StatecTraceLog *)context;
    if (log->capacity == 0U) {
        return;
    }
    log->moves[log->next] = *move;
    log->next = log->next + 1U < log->capacity ? log->next + 1U : 0U;
    if (log->count < log->capacity) {
        log->count++;
    }
}

/* Index 0 is the oldest transition held. Returns NULL past the newest. */
static inline const StatecTrace *statec_trace_log_at(const StatecTraceLog *log, size_t index)
{
    if (index >= log->count) {
        return NULL;
    }
    return &log->moves[(log->next + index) % log->count];
}

/* The machines with `trace_numbers` call this handler instead. */
static inline void statec_set_numbers_handler(StatecNumbersHandler handler, void *context)
{
    statec_tracer.numbers_handler = handler;
    statec_tracer.numbers_context = context;
}

typedef struct {
    StatecNumbers *moves;
    size_t capacity;
    size_t count; /* how many it holds */
} StatecNumbersLog;

/* A handler whose context is a StatecNumbersLog *. The latest transitions stay in order, oldest
   first, so a debugger's dump of the array is a log. Once that is full, each shifts all of it. */
static inline void statec_numbers_record(const void *machine, const StatecNumbers *move,
                                         void *context) STATEC_HANDLER
{
    StatecNumbersLog *log = (StatecNumbersLog *)context;
    volatile uint8_t *bytes = (volatile uint8_t *)log->moves; /* or memmove would be linked */
    (void)machine;
    if (log->count < log->capacity) {
        log->count++;
    } else {
        for (size_t i = sizeof *move; i < log->count * sizeof *move; i++) {
            bytes[i - sizeof *move] = bytes[i];
        }
    }
    for (size_t i = 0; i < sizeof *move && log->count > 0U; i++) {
        bytes[(log->count - 1U) * sizeof *move + i] = move->bytes[i];
    }
}

#endif /* STATEC_TRACE */

/* ==== Part 2: for generated code. A host needs none of it. ==== */

/* Generated headers state the version that they need. Later runtimes serve earlier code. */
#define STATEC_RUNTIME_VERSION 2
#define STATEC_REQUIRE_RUNTIME(version)                                                            \
    extern char statec_runtime_is_too_old[(version) <= STATEC_RUNTIME_VERSION ? 1 : -1]

#define STATEC_MAX_STEPS 1000U
#define STATEC_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* ---- Reporting faults ---- */

void statec_fault(StatecFault fault, const void *machine);

/* Reports the fault and returns true, unless NDEBUG is defined. */
static inline bool statec_debug_fault(StatecFault fault, const void *machine)
{
#ifdef NDEBUG
    (void)fault;
    (void)machine;
    return false;
#else
    statec_fault(fault, machine);
    return true;
#endif
}

static inline bool statec_reentered(const void *machine, bool busy)
{
    return busy && statec_debug_fault(STATEC_FAULT_REENTERED, machine);
}

/* Sets `busy` in a machine without a queue, where only statec_reentered reads it. */
static inline void statec_debug_set(bool *flag, bool value)
{
#ifdef NDEBUG
    (void)flag;
    (void)value;
#else
    *flag = value;
#endif
}

/* ---- Reporting transitions ---- */

/* AVR copies every string to RAM, unless it is marked as one to read from flash. */
#if defined(STATEC_PROGMEM_NAMES) && defined(__AVR__)
#define STATEC_NAME(text) PSTR(text)
#else
#define STATEC_NAME(text) (text)
#endif

#ifdef STATEC_TRACE

static inline void statec_trace_move(const void *machine, const char *from, const char *to,
                                     const char *why)
{
    if (statec_tracer.handler != NULL) {
        const StatecTrace move = {machine, from, to, why};
        statec_tracer.handler(&move, statec_tracer.context);
    }
}

static inline void statec_trace_numbers(const void *machine, unsigned version, unsigned number,
                                        unsigned state)
{
    if (statec_tracer.numbers_handler != NULL) {
        const StatecNumbers move = {{(uint8_t)version, (uint8_t)(version >> 8U), (uint8_t)number,
                                     (uint8_t)(number >> 8U), (uint8_t)state,
                                     (uint8_t)(state >> 8U)}};
        statec_tracer.numbers_handler(machine, &move, statec_tracer.numbers_context);
    }
}

#define STATEC_TRACE_NUMBERS(self, version, number, state)                                         \
    statec_trace_numbers(self, version, number, state)
#define STATEC_TRACE_NAMES(self, from, to, why) statec_trace_move(self, from, to, why)
#else
#define STATEC_TRACE_NUMBERS(self, version, number, state) ((void)(number), (void)(state))
#define STATEC_TRACE_NAMES(self, from, to, why) ((void)0)
#endif

/* STATEC_TRACE_NAMES for three string literals. */
#define STATEC_TRACE_MOVE(self, from, to, why)                                                     \
    STATEC_TRACE_NAMES(self, STATEC_NAME(from), STATEC_NAME(to), STATEC_NAME(why))

/* ---- Values and bytes ---- */

/* A cast to a type that may be a struct, which ISO C forbids even if the value has that type. */
#ifdef __GNUC__
#define STATEC_AS(type, ...) (__extension__(type)(__VA_ARGS__))
#else
#define STATEC_AS(type, ...) ((type)(__VA_ARGS__))
#endif

/* For `changed`: one NaN after another is no change. */
#define STATEC_DIFFERS(a, b) ((a) != (b) && ((a) == (a) || (b) == (b)))

/* memset and memcpy, without needing <string.h>. A C library's take hundreds of bytes of flash, so
   a build for size gets loops, where `volatile` stops the compiler from turning them into calls. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define STATEC_USE_BUILTINS
#endif

static inline void statec_zero(void *bytes, size_t size)
{
#ifdef STATEC_USE_BUILTINS
    __builtin_memset(bytes, 0, size);
#else
    for (size_t i = 0; i < size; i++) {
        ((volatile unsigned char *)bytes)[i] = 0;
    }
#endif
}

static inline void statec_copy(void *to, const void *from, size_t size)
{
#ifdef STATEC_USE_BUILTINS
    __builtin_memcpy(to, from, size);
#else
    for (size_t i = 0; i < size; i++) {
        ((volatile unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
#endif
}

static inline void statec_swap(volatile void *a, volatile void *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = ((volatile unsigned char *)a)[i];
        ((volatile unsigned char *)a)[i] = ((volatile unsigned char *)b)[i];
        ((volatile unsigned char *)b)[i] = byte;
    }
}

/* ---- Inlining ---- */

/*                         a build for speed   a build for size
   STATEC_ALWAYS_INLINE    inlined             inlined
   STATEC_INLINE           inlined             left to the compiler
   STATEC_SHARED           inlined             never inlined
   Without optimisation nothing is forced, since no constant would fold. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define STATEC_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define STATEC_ALWAYS_INLINE inline
#endif
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define STATEC_INLINE inline
#define STATEC_SHARED __attribute__((noinline))
#else
#define STATEC_INLINE STATEC_ALWAYS_INLINE
#define STATEC_SHARED STATEC_ALWAYS_INLINE
#endif

/* For what a step seldom needs, so that the usual path saves no registers for it. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define STATEC_RARE __attribute__((noinline))
#else
#define STATEC_RARE
#endif

/* ---- Timers in ticks or frames ---- */

/* A running timer never reads as STATEC_NEVER_TICKS. */
static inline uint32_t statec_ticks_left(uint32_t timer)
{
    return timer < STATEC_NEVER_TICKS ? timer : STATEC_NEVER_TICKS - 1U;
}

/* Takes dt off the timer, stopping at zero. Returns the part of dt that was left over. */
static inline uint32_t statec_count_down(uint32_t *timer, uint32_t dt)
{
    const uint32_t used = dt < *timer ? dt : *timer;
    *timer -= used;
    return dt - used;
}

static inline uint32_t statec_min_ticks(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* The sooner of a time due and a running timer. */
static inline uint32_t statec_sooner_ticks(uint32_t due, uint32_t timer)
{
    return statec_ticks_left(statec_min_ticks(timer, due));
}

/* value % divisor, by long division. A chip without a divider would link a far longer routine. */
static inline uint32_t statec_remainder(uint32_t value, uint32_t divisor)
{
    uint32_t rest = value;
    uint32_t part = divisor;
    while (part <= rest / 2U) {
        part *= 2U;
    }
    while (rest >= divisor) {
        if (rest >= part) {
            rest -= part;
        }
        part /= 2U;
    }
    return rest;
}

/* The ticks to the next point of a grid, `late` ticks after one: 1 to period, or 0 if period is. */
static inline uint32_t statec_next_tick(uint32_t late, uint32_t period)
{
    if (late < period) {
        return period - late;
    }
    return period > 0U ? period - statec_remainder(late, period) : 0U;
}

/* For `carry`: what is left of a duration after taking off the lateness of the timer before. */
static inline uint32_t statec_carry_ticks(uint32_t duration, uint32_t late)
{
    return duration > late ? duration - late : 0U;
}

/* ---- Named timers ---- */

enum {
    STATEC_TIMER_STOPPED,
    STATEC_TIMER_RUNNING,
    STATEC_TIMER_TIMED_OUT /* it has stopped, and its timeout has not been handled */
};

/* `left` is zero unless the timer is running. All zero is a stopped timer. */
typedef struct {
    uint32_t left; /* in ticks or frames */
    uint8_t status;
} StatecTickTimer;

#define STATEC_RUNNING(timer) ((timer).status == STATEC_TIMER_RUNNING)

static inline void statec_tick_timer_start(StatecTickTimer *timer, uint32_t duration)
{
    timer->left = duration;
    timer->status = STATEC_TIMER_RUNNING;
}

static inline void statec_tick_timer_stop(StatecTickTimer *timer)
{
    timer->left = 0;
    timer->status = STATEC_TIMER_STOPPED;
}

/* Returns true if the timer runs out now. */
static inline bool statec_tick_timer_count(StatecTickTimer *timer, uint32_t dt)
{
    if (!STATEC_RUNNING(*timer)) {
        return false;
    }
    timer->left = statec_carry_ticks(timer->left, dt);
    timer->status = timer->left > 0U ? STATEC_TIMER_RUNNING : STATEC_TIMER_TIMED_OUT;
    return !STATEC_RUNNING(*timer);
}

/* True once for each timeout. */
static inline bool statec_take_timeout(uint8_t *status)
{
    if (*status != STATEC_TIMER_TIMED_OUT) {
        return false;
    }
    *status = STATEC_TIMER_STOPPED;
    return true;
}

/* ---- Timers in seconds ---- */

#ifndef STATEC_NO_FLOAT

static inline bool statec_bad_dt(const void *machine, float dt)
{
    return !(dt >= 0.0f) && statec_debug_fault(STATEC_FAULT_BAD_DT, machine);
}

/* The smaller of the two, and never below zero. */
static inline float statec_sooner(float due, float timer)
{
    const float sooner = timer < due ? timer : due;
    return sooner > 0.0f ? sooner : 0.0f;
}

/* For a timer that runs alone. One that is overdue has no time left. */
static inline float statec_time_left(float timer)
{
    return statec_sooner(STATEC_NEVER, timer);
}

/* From an `every` timer at or below zero to the next point of its grid, which is above zero.
   A period of zero or less gives zero. */
float statec_next_period(float timer, float period);

static inline float statec_carry(float duration, float late)
{
    return duration > late ? duration - late : 0.0f;
}

typedef struct {
    float left;
    uint8_t status;
} StatecTimer;

static inline void statec_timer_start(StatecTimer *timer, float duration)
{
    timer->left = duration > 0.0f ? duration : 0.0f;
    timer->status = STATEC_TIMER_RUNNING;
}

static inline void statec_timer_stop(StatecTimer *timer)
{
    timer->left = 0.0f;
    timer->status = STATEC_TIMER_STOPPED;
}

static inline bool statec_timer_count(StatecTimer *timer, float dt)
{
    if (!STATEC_RUNNING(*timer)) {
        return false;
    }
    timer->left = statec_carry(timer->left, dt);
    timer->status = timer->left > 0.0f ? STATEC_TIMER_RUNNING : STATEC_TIMER_TIMED_OUT;
    return !STATEC_RUNNING(*timer);
}

#else

/* A machine with `clock: seconds` fails to compile at its call of this. */
extern const char statec_bad_dt;

#endif

/* ---- Computed durations, in ticks or frames ---- */

static inline uint64_t statec_ticks_of_signed(int64_t value)
{
    return value > 0 ? (uint64_t)value : 0U;
}

#ifndef STATEC_NO_FLOAT

/* Whatever is past 32 bits gives 2^32, which spares a conversion to 64 bits. */
static inline uint64_t statec_ticks_of_real(double value)
{
    if (!(value > 0.0)) {
        return 0;
    }
    return value < 4294967296.0 ? (uint64_t)(uint32_t)value : (uint64_t)STATEC_NEVER_TICKS + 1U;
}

/* Any number as a uint64_t: zero or less and NaN are 0. The value is evaluated once. Its type picks
   the branch as it compiles, so integers need no floating point. */
#define STATEC_TICKS_OF(value)                                                                     \
    (STATEC_ONE_LIKE(value) / 2 > 0   ? statec_ticks_of_real((double)(value))                      \
     : STATEC_ONE_LIKE(value) - 2 > 0 ? (uint64_t)(value)                                          \
                                      : statec_ticks_of_signed((int64_t)(value)))

#else

/* A duration that is not an integer fails to compile at the `%`. */
#define STATEC_TICKS_OF(value)                                                                     \
    (STATEC_ONE_LIKE((value) % 1) - 2 > 0 ? (uint64_t)(value)                                      \
                                          : statec_ticks_of_signed((int64_t)(value)))

#endif

/* 1, in the type of the value, which is not evaluated. */
#define STATEC_ONE_LIKE(value) (1 ? 1 : (value) + 0)

/* A duration that does not fit in 32 bits is cut, and is a fault unless NDEBUG is defined. */
#define STATEC_DURATION(machine, value) statec_checked_ticks(machine, STATEC_TICKS_OF(value))

static inline uint32_t statec_checked_ticks(const void *machine, uint64_t ticks)
{
    if (ticks > STATEC_NEVER_TICKS) {
        (void)statec_debug_fault(STATEC_FAULT_TIMER_OVERFLOW, machine);
        return STATEC_NEVER_TICKS;
    }
    return (uint32_t)ticks;
}

/* ---- The event queue ---- */

typedef enum {
    STATEC_RAISED,
    STATEC_KEPT,       /* deferred for the first time: behind the other kept events */
    STATEC_KEPT_AGAIN, /* the kept event that was just taken: back to its place */
    STATEC_SENT
} StatecWait;

/* Counts the events in a machine's own array, which holds the raised, the kept (those that a state
   has deferred), then the sent. All zero is an empty queue. */
typedef struct {
    uint16_t count;
    uint16_t raised;
    uint8_t kept;
    uint8_t offered; /* the first kept events, offered again since the last transition */
    uint8_t due;     /* the kept events after those, still to be offered */
    bool busy;       /* the machine is in a step */
} StatecQueue;

/* Returns the zeroed place where the event belongs, or NULL after STATEC_FAULT_QUEUE_FULL. */
void *statec_queue_add(StatecQueue *queue, void *events, size_t event_size, unsigned capacity,
                       StatecWait why, const void *machine);
/* Is there a raised event, a kept one that is due, or a sent one? */
static inline bool statec_queue_ready(const StatecQueue *queue)
{
    return queue->count > queue->kept || queue->due > 0U;
}

/* Moves the next of those to *event, and zeroes the place that falls free. The queue must be ready.
   Returns how to keep the event if it is deferred: STATEC_KEPT or STATEC_KEPT_AGAIN. */
StatecWait statec_queue_take(StatecQueue *queue, void *events, size_t event_size, void *event);
/* After a transition, every kept event is due. */
static inline void statec_queue_moved(StatecQueue *queue)
{
    queue->offered = 0;
    queue->due = queue->kept;
}

/* Drops the raised and the sent events, then reports STATEC_FAULT_LIVELOCK. */
void statec_queue_livelock(StatecQueue *queue, void *events, size_t event_size,
                           const void *machine);

/* Add, take and livelock for a queue that holds only sent events, which needs far less code. */
static inline void *statec_fifo_add(StatecQueue *queue, void *events, size_t event_size,
                                    unsigned capacity, const void *machine)
{
    const unsigned end = queue->count;
    if (end >= capacity) {
        statec_fault(STATEC_FAULT_QUEUE_FULL, machine);
        return NULL;
    }
    unsigned char *place = &((unsigned char *)events)[end * event_size];
    queue->count++;
    if (event_size > 1U) { /* an event of one byte is only its type, which the caller sets */
        statec_zero(place, event_size);
    }
    return place;
}

static inline void statec_fifo_take(StatecQueue *queue, void *events, size_t event_size,
                                    void *event)
{
    volatile unsigned char *bytes = (unsigned char *)events; /* or this would call memmove */
    statec_copy(event, events, event_size);
    queue->count--;
    const size_t behind = queue->count * event_size;
    for (size_t i = 0; i < behind; i++) {
        bytes[i] = bytes[i + event_size];
    }
    statec_zero(&((unsigned char *)events)[behind], event_size);
}

static inline void statec_fifo_livelock(StatecQueue *queue, void *events, size_t event_size,
                                        const void *machine)
{
    statec_zero(events, queue->count * event_size);
    queue->count = 0;
    statec_fault(STATEC_FAULT_LIVELOCK, machine);
}

/* ---- Transitions that several regions take together ---- */

/* States are numbered in preorder, so a state and all inside it are the range first..last. */
typedef struct {
    uint16_t id;
    uint16_t source_first, source_last;
    uint16_t domain_first, domain_last; /* it exits all inside this; first > last if it stays */
} StatecMove;

/* These add one region's choice to the `count` before it and return the new count. An id that is
   already there is not added again. Two transitions conflict if their domains overlap: the new one
   replaces those in its way if its source is strictly inside each of theirs, or else is dropped. */
unsigned statec_choose_move(StatecMove *moves, unsigned count, unsigned id, unsigned source_first,
                            unsigned source_last, unsigned domain_first, unsigned domain_last);
unsigned statec_choose_stay(StatecMove *moves, unsigned count, unsigned id);

/* ---- Kept from 0.1.0, for the C that it generated ---- */

/* STATEC_DURATION without the fault. */
#define STATEC_TICKS(value) statec_clamp_unsigned_ticks(STATEC_TICKS_OF(value))

static inline uint32_t statec_clamp_unsigned_ticks(uint64_t value)
{
    return value < STATEC_NEVER_TICKS ? (uint32_t)value : STATEC_NEVER_TICKS;
}

static inline uint32_t statec_clamp_ticks(int64_t value)
{
    return statec_clamp_unsigned_ticks(statec_ticks_of_signed(value));
}

#ifndef STATEC_NO_FLOAT
static inline uint32_t statec_clamp_real_ticks(double value)
{
    return statec_clamp_unsigned_ticks(statec_ticks_of_real(value));
}
#endif

#ifdef __cplusplus
}
#endif

#endif
