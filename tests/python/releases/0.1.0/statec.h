/* The statec runtime: what generated machines and their hosts share. C99, no heap, no OS. */
#ifndef STATEC_H
#define STATEC_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if defined(STATEC_TRACE) && __STDC_HOSTED__
#include <stdio.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Generated headers state the version that they need. Later runtimes serve earlier code. */
#define STATEC_RUNTIME_VERSION 1
#define STATEC_REQUIRE_RUNTIME(version)                                                            \
    extern char statec_runtime_is_too_old[(version) <= STATEC_RUNTIME_VERSION ? 1 : -1]

/* What NAME_next_due returns when no timer is running. */
#define STATEC_NEVER FLT_MAX
#define STATEC_NEVER_TICKS ((uint32_t)0xFFFFFFFFUL) /* UINT32_MAX, which AVR hides from C++ */

/* ---- Faults ---- */

typedef enum {
    STATEC_FAULT_QUEUE_FULL,
    STATEC_FAULT_STACK_FULL,
    STATEC_FAULT_STACK_EMPTY,
    STATEC_FAULT_LIVELOCK,
    STATEC_FAULT_REENTERED,
    STATEC_FAULT_BAD_DT
} StatecFault;

typedef void (*StatecFaultHandler)(StatecFault fault, const void *machine);

/* NULL restores the default, which aborts on a desktop system and traps on bare metal. */
void statec_set_fault_handler(StatecFaultHandler handler);
const char *statec_fault_name(StatecFault fault);

/* ---- The frame clock ---- */

/* Turns the time that really passed into a number of equal frames. The unit is the host's own. */
typedef struct {
    uint32_t step;       /* the length of a frame */
    uint32_t lag;        /* time not yet run, less than step; lag / step serves to interpolate */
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
   without wasting a slot. */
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

/* One move. The strings are literals, so they may be kept. */
typedef struct {
    const void *machine;
    const char *from;
    const char *to;
    const char *why; /* the trigger as the spec spells it */
} StatecTrace;

typedef void (*StatecTraceHandler)(const StatecTrace *move, void *context);

/* Private. Every traced file defines it, and the linker keeps one. */
typedef struct {
    StatecTraceHandler handler;
    void *context;
} StatecTracer;
#if defined(_WIN32) || defined(__CYGWIN__)
__declspec(selectany) StatecTracer statec_tracer = {NULL, NULL};
#else
extern StatecTracer statec_tracer;
__attribute__((weak)) StatecTracer statec_tracer = {NULL, NULL};
#endif

/* One handler hears all machines. NULL, the default, hears none. */
static inline void statec_set_trace_handler(StatecTraceHandler handler, void *context)
{
    statec_tracer.handler = handler;
    statec_tracer.context = context;
}

#if __STDC_HOSTED__
/* A handler that prints "Ready -> Playing (when space)". Its context is a FILE *; NULL is stderr.
 */
static inline void statec_trace_print(const StatecTrace *move, void *file)
{
    (void)fprintf(file ? (FILE *)file : stderr, "%s -> %s (%s)\n", move->from, move->to, move->why);
}
#endif

/* The latest moves, in the host's array. */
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

/* A handler whose context is a StatecTraceLog *. When that is full, the oldest move gives way. */
static inline void statec_trace_record(const StatecTrace *move, void *context)
{
    StatecTraceLog *log = (StatecTraceLog *)context;
    if (log->capacity == 0) {
        return;
    }
    log->moves[log->next] = *move;
    log->next = log->next + 1 < log->capacity ? log->next + 1 : 0;
    if (log->count < log->capacity) {
        log->count++;
    }
}

/* Index 0 is the oldest move held. Returns NULL past the newest. */
static inline const StatecTrace *statec_trace_log_at(const StatecTraceLog *log, size_t index)
{
    if (index >= log->count) {
        return NULL;
    }
    return &log->moves[(log->next + index) % log->count];
}

static inline void statec_trace_move(const void *machine, const char *from, const char *to,
                                     const char *why)
{
    if (statec_tracer.handler) {
        const StatecTrace move = {machine, from, to, why};
        statec_tracer.handler(&move, statec_tracer.context);
    }
}

#define STATEC_TRACE_MOVE(self, from, to, why) statec_trace_move(self, from, to, why)
#else
#define STATEC_TRACE_MOVE(self, from, to, why) ((void)0)
#endif

/* ==== The rest is for generated code. ==== */

#define STATEC_MAX_STEPS 1000U
#define STATEC_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

void statec_fault(StatecFault fault, const void *machine);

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

/* Each of these reports its fault and returns true, unless NDEBUG is defined. */
static inline bool statec_bad_dt(const void *machine, float dt)
{
    return !(dt >= 0.0f) && statec_debug_fault(STATEC_FAULT_BAD_DT, machine);
}

static inline bool statec_reentered(const void *machine, bool busy)
{
    return busy && statec_debug_fault(STATEC_FAULT_REENTERED, machine);
}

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

/* For the frame of a crowd, where a call for each machine would cost a third of the speed. */
#ifdef STATEC_USE_BUILTINS
#define STATEC_INLINE inline __attribute__((always_inline))
#else
#define STATEC_INLINE inline
#endif

/* For `changed`: one NaN after another is no change. */
#define STATEC_DIFFERS(a, b) ((a) != (b) && ((a) == (a) || (b) == (b)))

/* ---- Timers in seconds ---- */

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

/* ---- Timers in ticks or frames ---- */

/* Any number as a tick count: zero or less and NaN are 0, and too large is UINT32_MAX. The value is
   evaluated once. Its type picks the branch as it compiles, so integers need no floating point. */
#define STATEC_TICKS(value)                                                                        \
    (STATEC_ONE_LIKE(value) / 2 > 0   ? statec_clamp_real_ticks((double)(value))                   \
     : STATEC_ONE_LIKE(value) - 2 > 0 ? statec_clamp_unsigned_ticks((uint64_t)(value))             \
                                      : statec_clamp_ticks((int64_t)(value)))
#define STATEC_ONE_LIKE(value) (1 ? 1 : (value) + 0)

static inline uint32_t statec_clamp_real_ticks(double value)
{
    if (!(value > 0)) {
        return 0;
    }
    return value < (double)STATEC_NEVER_TICKS ? (uint32_t)value : STATEC_NEVER_TICKS;
}

static inline uint32_t statec_clamp_unsigned_ticks(uint64_t value)
{
    return value < STATEC_NEVER_TICKS ? (uint32_t)value : STATEC_NEVER_TICKS;
}

static inline uint32_t statec_clamp_ticks(int64_t value)
{
    return value > 0 ? statec_clamp_unsigned_ticks((uint64_t)value) : 0;
}

/* Takes dt off the timer, stopping at zero. Returns the part of dt that was left over. */
static inline uint32_t statec_count_down(uint32_t *timer, uint32_t dt)
{
    const uint32_t used = dt < *timer ? dt : *timer;
    *timer -= used;
    return dt - used;
}

static inline uint32_t statec_sooner_ticks(uint32_t due, uint32_t timer)
{
    return timer < due ? timer : due;
}

/* The ticks to the next point of a grid, `late` ticks after one: 1 to period, or 0 if period is. */
static inline uint32_t statec_next_tick(uint32_t late, uint32_t period)
{
    if (late < period) {
        return period - late; /* the usual case needs no division, which small chips lack */
    }
    return period > 0 ? period - late % period : 0;
}

/* ---- Waiting events ---- */

typedef enum {
    STATEC_RAISED,
    STATEC_KEPT,       /* deferred for the first time: behind the other kept events */
    STATEC_KEPT_AGAIN, /* the kept event that was just taken: back to its place */
    STATEC_SENT
} StatecWait;

/* Counts the events in a machine's own array, which holds the raised, the kept, then the sent.
   All zero is an empty queue. */
typedef struct {
    uint8_t count;
    uint8_t raised;
    uint8_t kept;
    uint8_t offered; /* the first kept events, offered again since the last move */
    uint8_t due;     /* the kept events after those, still to be offered */
    bool busy;       /* the machine is in a step */
} StatecQueue;

/* Returns a zeroed slot in its place, or NULL after STATEC_FAULT_QUEUE_FULL. */
void *statec_queue_add(StatecQueue *queue, void *slots, size_t slot_size, unsigned capacity,
                       StatecWait why, const void *machine);
/* Is there a raised event, a kept one that is due, or a sent one? */
static inline bool statec_queue_ready(const StatecQueue *queue)
{
    return queue->count > queue->kept || queue->due > 0;
}

/* Moves the next of those to *event, and zeroes the slot that falls free. The queue must be ready.
   Returns how to keep the event if it is deferred: STATEC_KEPT or STATEC_KEPT_AGAIN. */
StatecWait statec_queue_take(StatecQueue *queue, void *slots, size_t slot_size, void *event);
/* After a move, every kept event is due. */
static inline void statec_queue_moved(StatecQueue *queue)
{
    queue->offered = 0;
    queue->due = queue->kept;
}

/* Drops the raised and the sent events, then reports STATEC_FAULT_LIVELOCK. */
void statec_queue_livelock(StatecQueue *queue, void *slots, size_t slot_size, const void *machine);

/* ---- Transitions that several regions take together ---- */

/* States are numbered in preorder, so a state and all inside it are the range first..last. */
typedef struct {
    uint16_t id;
    uint16_t source_first, source_last;
    uint16_t domain_first, domain_last; /* it exits all inside this; first > last if it stays */
} StatecMove;

/* These add one region's choice to the `count` before it and return the new count. An id that is
   already there is not added again. Two moves conflict if their domains overlap: the new one
   replaces those in its way if its source is strictly inside each of theirs, or else is dropped. */
unsigned statec_choose_move(StatecMove *moves, unsigned count, unsigned id, unsigned source_first,
                            unsigned source_last, unsigned domain_first, unsigned domain_last);
unsigned statec_choose_stay(StatecMove *moves, unsigned count, unsigned id);

#ifdef __cplusplus
}
#endif

#endif
