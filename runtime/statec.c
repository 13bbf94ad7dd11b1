/* The statec runtime. statec.h documents every function. */
#include "statec.h"

#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define STATEC_DESKTOP
#include <stdio.h>
#include <stdlib.h>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

#if defined(STATEC_TRACE) && defined(__SDCC)
StatecTracer statec_tracer;
#endif

/* ---- Faults ---- */

static StatecFaultHandler fault_handler;

void statec_set_fault_handler(StatecFaultHandler handler)
{
    fault_handler = handler;
}

const char *statec_fault_name(StatecFault fault)
{
    switch (fault) {
    case STATEC_FAULT_QUEUE_FULL: return STATEC_NAME("STATEC_FAULT_QUEUE_FULL");
    case STATEC_FAULT_STACK_FULL: return STATEC_NAME("STATEC_FAULT_STACK_FULL");
    case STATEC_FAULT_STACK_EMPTY: return STATEC_NAME("STATEC_FAULT_STACK_EMPTY");
    case STATEC_FAULT_LIVELOCK: return STATEC_NAME("STATEC_FAULT_LIVELOCK");
    case STATEC_FAULT_REENTERED: return STATEC_NAME("STATEC_FAULT_REENTERED");
    case STATEC_FAULT_BAD_DT: return STATEC_NAME("STATEC_FAULT_BAD_DT");
    case STATEC_FAULT_TIMER_OVERFLOW: return STATEC_NAME("STATEC_FAULT_TIMER_OVERFLOW");
    default: return STATEC_NAME("");
    }
}

void statec_fault(StatecFault fault, const void *machine)
{
    if (fault_handler != NULL) {
        fault_handler(fault, machine);
        return;
    }
#if defined(STATEC_DESKTOP)
    (void)fprintf(stderr, "statec: %s in the machine at %p\n", statec_fault_name(fault), machine);
    abort();
#elif defined(__GNUC__)
    __builtin_trap();
#else
    for (;;) {
    }
#endif
}

/* ---- The frame clock ---- */

void statec_clock_init(StatecClock *clock, uint32_t step, unsigned max_frames)
{
    clock->step = step > 0U ? step : 1U;
    clock->lag = 0;
    clock->max_frames = max_frames > 0U ? max_frames : 1U;
}

unsigned statec_clock_advance(StatecClock *clock, uint32_t elapsed)
{
    /* Not lag + elapsed, which could overflow. */
    const uint32_t wait = statec_clock_until_next(clock);
    if (elapsed < wait) {
        clock->lag += elapsed;
        return 0;
    }
    const uint32_t frames = 1U + (elapsed - wait) / clock->step;
    clock->lag = (elapsed - wait) % clock->step;
    return frames < clock->max_frames ? (unsigned)frames : clock->max_frames;
}

uint32_t statec_clock_until_next(const StatecClock *clock)
{
    return clock->step - clock->lag;
}

/* ---- The ring ---- */

#if defined(__GCC_ATOMIC_INT_LOCK_FREE) && __GCC_ATOMIC_INT_LOCK_FREE == 2

static StatecRingIndex ring_acquire(const volatile StatecRingIndex *index)
{
    return __atomic_load_n(index, __ATOMIC_ACQUIRE);
}

static void ring_release(volatile StatecRingIndex *index, StatecRingIndex value)
{
    __atomic_store_n(index, value, __ATOMIC_RELEASE);
}

#else

#if defined(__GNUC__) && defined(__thumb__) && defined(__ARM_ARCH_ISA_ARM) && __ARM_ARCH == 6
/* The ARM11's Thumb has no fence, and would call __sync_synchronize, which newlib lacks. */
static void ring_fence(void) __attribute__((target("arm"), noinline));
#endif

/* Atomics would call libatomic here (Cortex-M0, AVR), but a plain access and a fence will do. */
static void ring_fence(void)
{
#if defined(__GNUC__) && (defined(__AVR__) || (defined(__ARM_ARCH) && __ARM_ARCH < 6))
    /* These have one core and no fence instruction, so only the compiler can reorder. */
    __asm__ __volatile__("" ::: "memory");
#elif defined(__GNUC__) || defined(__clang__)
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
#elif defined(_MSC_VER)
    volatile long barrier = 0;
    (void)_InterlockedOr(&barrier, 0);
#else
    /* No compiler moves an access across a call to an unknown function. Enough for one core. */
    const char *(*volatile unknown)(StatecFault) = statec_fault_name;
    (void)unknown(STATEC_FAULT_QUEUE_FULL);
#endif
}

static StatecRingIndex ring_acquire(const volatile StatecRingIndex *index)
{
    const StatecRingIndex value = *index;
    ring_fence();
    return value;
}

static void ring_release(volatile StatecRingIndex *index, StatecRingIndex value)
{
    ring_fence();
    *index = value;
}

#endif

static unsigned char *ring_item(const StatecRing *ring, unsigned index)
{
    const unsigned place = index < ring->capacity ? index : index - ring->capacity;
    return ring->items + place * ring->item_size;
}

static StatecRingIndex ring_next(const StatecRing *ring, unsigned index)
{
    return (StatecRingIndex)(index + 1U < 2U * ring->capacity ? index + 1U : 0U);
}

bool statec_ring_init(StatecRing *ring, void *items, size_t item_size, size_t capacity)
{
    const bool fits = capacity > 0U && capacity <= STATEC_RING_MAX_CAPACITY;
    ring->items = (unsigned char *)items;
    ring->item_size = item_size;
    ring->capacity = (StatecRingIndex)(fits ? capacity : 0U);
    ring->head = 0;
    ring->tail = 0;
    return fits;
}

bool statec_ring_push(StatecRing *ring, const void *item)
{
    const unsigned head = ring->head;
    const unsigned tail = ring_acquire(&ring->tail);
    if ((head > tail ? head - tail : tail - head) == ring->capacity) {
        return false;
    }
    statec_copy(ring_item(ring, head), item, ring->item_size);
    ring_release(&ring->head, ring_next(ring, head));
    return true;
}

bool statec_ring_pop(StatecRing *ring, void *item)
{
    const unsigned tail = ring->tail;
    if (ring_acquire(&ring->head) == tail) {
        return false;
    }
    statec_copy(item, ring_item(ring, tail), ring->item_size);
    ring_release(&ring->tail, ring_next(ring, tail));
    return true;
}

/* ---- Timers in seconds ---- */

#ifndef STATEC_NO_FLOAT

/* fmodf for finite, positive numbers, without libm. Long division: each subtraction is exact. */
static float float_remainder(float value, float divisor)
{
    float part = divisor;
    unsigned digits = 1U;
    while (part <= value - part) {
        part += part;
        digits++;
    }
    for (unsigned i = 0; i < digits; i++) {
        if (value >= part) {
            value -= part;
        }
        part *= 0.5f;
    }
    return value;
}

float statec_next_period(float timer, float period)
{
    if (!(period > 0.0f)) {
        return 0.0f;
    }
    if (timer + period > 0.0f) {
        return timer + period;
    }
    if (!(timer >= -FLT_MAX)) {
        return period; /* after an endless frame there is no grid to keep */
    }
    return period - float_remainder(-timer, period);
}

#endif

/* ---- The event queue ---- */

/* memmove. */
static void shift(unsigned char *to, const unsigned char *from, size_t size)
{
#ifdef STATEC_USE_BUILTINS
    __builtin_memmove(to, from, size);
#else
    for (size_t done = 0; done < size; done++) {
        const size_t i = to < from ? done : size - 1U - done;
        ((volatile unsigned char *)to)[i] = from[i];
    }
#endif
}

/* Counts a new event, and returns the index where it belongs. */
static unsigned queue_claim(StatecQueue *queue, StatecWait why)
{
    const unsigned end = queue->count++;
    switch (why) {
    case STATEC_RAISED: return queue->raised++;
    case STATEC_KEPT: return (unsigned)queue->raised + queue->kept++;
    case STATEC_KEPT_AGAIN: queue->kept++; return (unsigned)queue->raised + queue->offered++;
    case STATEC_SENT:
    default: return end;
    }
}

void *statec_queue_add(StatecQueue *queue, void *events, size_t event_size, unsigned capacity,
                       StatecWait why, const void *machine)
{
    const unsigned end = queue->count;
    if (end >= capacity) {
        statec_fault(STATEC_FAULT_QUEUE_FULL, machine);
        return NULL;
    }
    const unsigned index = queue_claim(queue, why);
    unsigned char *place = (unsigned char *)events + index * event_size;
    if (index < end) {
        shift(place + event_size, place, (end - index) * event_size);
    }
    statec_zero(place, event_size);
    return place;
}

StatecWait statec_queue_take(StatecQueue *queue, void *events, size_t event_size, void *event)
{
    StatecWait keep = STATEC_KEPT;
    unsigned index;
    if (queue->raised > 0U) {
        index = 0;
        queue->raised--;
    } else if (queue->due > 0U) {
        index = queue->offered;
        queue->due--;
        queue->kept--;
        keep = STATEC_KEPT_AGAIN;
    } else {
        index = queue->kept; /* the oldest sent event */
    }

    unsigned char *place = (unsigned char *)events + index * event_size;
    const size_t behind = (--queue->count - index) * event_size;
    statec_copy(event, place, event_size);
    if (behind > 0U) {
        shift(place, place + event_size, behind);
    }
    statec_zero(place + behind, event_size);
    return keep;
}

void statec_queue_livelock(StatecQueue *queue, void *events, size_t event_size, const void *machine)
{
    unsigned char *first = (unsigned char *)events;
    const size_t kept_size = queue->kept * event_size;
    shift(first, first + queue->raised * event_size, kept_size);
    statec_zero(first + kept_size, queue->count * event_size - kept_size);
    queue->count = queue->kept;
    queue->raised = 0;
    statec_fault(STATEC_FAULT_LIVELOCK, machine);
}

/* ---- Transitions that several regions take together ---- */

static bool moves_conflict(const StatecMove *a, const StatecMove *b)
{
    const unsigned first = a->domain_first > b->domain_first ? a->domain_first : b->domain_first;
    return first <= a->domain_last && first <= b->domain_last;
}

static bool source_is_inside(const StatecMove *inner, const StatecMove *outer)
{
    return inner->source_first >= outer->source_first && inner->source_last <= outer->source_last &&
           (inner->source_first != outer->source_first || inner->source_last != outer->source_last);
}

unsigned statec_choose_move(StatecMove *moves, unsigned count, unsigned id, unsigned source_first,
                            unsigned source_last, unsigned domain_first, unsigned domain_last)
{
    const StatecMove move = {(uint16_t)id, (uint16_t)source_first, (uint16_t)source_last,
                             (uint16_t)domain_first, (uint16_t)domain_last};
    for (unsigned i = 0; i < count; i++) {
        if (moves[i].id == id ||
            (moves_conflict(&move, &moves[i]) && !source_is_inside(&move, &moves[i]))) {
            return count;
        }
    }

    unsigned left = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!moves_conflict(&move, &moves[i])) {
            moves[left++] = moves[i];
        }
    }
    moves[left] = move;
    return left + 1U;
}

unsigned statec_choose_stay(StatecMove *moves, unsigned count, unsigned id)
{
    return statec_choose_move(moves, count, id, 0, 0, 1, 0);
}
