/* Waiting events. Here an event is one letter, so the slots read as a string. */
#include "faults.h"
#include "suite.h"

#include <string.h>

enum {
    CAPACITY = 6
};

typedef struct {
    char letter;
    uint32_t check; /* shows that events move whole */
} Event;

static StatecQueue queue;
static Event slots[CAPACITY];

static void setup(void)
{
    record_faults();
    statec_zero(&queue, sizeof queue);
    statec_zero(slots, sizeof slots);
}

static void add(StatecWait why, const char *letters)
{
    for (; *letters; letters++) {
        Event *slot = statec_queue_add(&queue, slots, sizeof *slots, CAPACITY, why, &queue);
        ck_assert(slot && slot->letter == 0 && slot->check == 0);
        slot->letter = *letters;
        slot->check = 0x01010101U * (uint32_t)*letters;
    }
}

/* Takes events until none is ready, and keeps those in `deferred`. Returns all that it took. */
static const char *settle(const char *deferred)
{
    static char taken[2 * CAPACITY];
    size_t count = 0;
    while (statec_queue_ready(&queue)) {
        Event event;
        const StatecWait keep = statec_queue_take(&queue, slots, sizeof event, &event);
        ck_assert_uint_eq(event.check, 0x01010101U * (uint32_t)event.letter);
        ck_assert_uint_lt(count, sizeof taken - 1);
        taken[count++] = event.letter;
        if (strchr(deferred, event.letter)) {
            add(keep, (char[]){event.letter, 0});
        }
    }
    taken[count] = 0;
    return taken;
}

static void assert_free_slots_are_zero(void)
{
    for (unsigned i = queue.count; i < CAPACITY; i++) {
        ck_assert(slots[i].letter == 0 && slots[i].check == 0);
    }
}

START_TEST(raised_come_before_kept_before_sent_and_each_oldest_first)
{
    add(STATEC_SENT, "e");
    add(STATEC_KEPT, "c");
    add(STATEC_RAISED, "a");
    add(STATEC_SENT, "f");
    add(STATEC_KEPT, "d");
    add(STATEC_RAISED, "b");
    statec_queue_moved(&queue);
    ck_assert_str_eq(settle(""), "abcdef");
    ck_assert_uint_eq(queue.count, 0);
    assert_free_slots_are_zero();
}
END_TEST

START_TEST(kept_events_are_offered_once_after_each_move)
{
    add(STATEC_SENT, "abc");
    ck_assert_str_eq(settle("ac"), "abc");
    ck_assert_str_eq(settle("ac"), "");
    statec_queue_moved(&queue);
    ck_assert_str_eq(settle("ac"), "ac");
    ck_assert_str_eq(settle("ac"), "");
}
END_TEST

START_TEST(kept_events_hold_their_order)
{
    add(STATEC_KEPT, "abcd");
    statec_queue_moved(&queue);
    add(STATEC_RAISED, "r");
    add(STATEC_SENT, "s");
    ck_assert_str_eq(settle("acdrs"), "rabcds");
    statec_queue_moved(&queue);
    ck_assert_str_eq(settle(""), "acdrs");
}
END_TEST

START_TEST(a_move_midway_offers_the_older_kept_events_again)
{
    Event event;
    add(STATEC_KEPT, "abc");
    statec_queue_moved(&queue);
    add(statec_queue_take(&queue, slots, sizeof event, &event), "a");
    statec_queue_take(&queue, slots, sizeof event, &event);
    ck_assert_int_eq(event.letter, 'b');
    statec_queue_moved(&queue);
    ck_assert_str_eq(settle(""), "ac");
}
END_TEST

START_TEST(a_full_queue_refuses_the_new_event_only)
{
    add(STATEC_SENT, "abcdef");
    ck_assert_ptr_null(
        statec_queue_add(&queue, slots, sizeof *slots, CAPACITY, STATEC_RAISED, &queue));
    ck_assert_int_eq(faults.count, 1);
    ck_assert_int_eq(faults.last, STATEC_FAULT_QUEUE_FULL);
    ck_assert_ptr_eq(faults.machine, &queue);
    ck_assert_str_eq(settle(""), "abcdef");
}
END_TEST

START_TEST(the_largest_queue_holds_255_events)
{
    uint8_t many[255];
    for (unsigned i = 0; i < 255; i++) {
        *(uint8_t *)statec_queue_add(&queue, many, 1, 255, STATEC_RAISED, NULL) = (uint8_t)i;
    }
    ck_assert_ptr_null(statec_queue_add(&queue, many, 1, 255, STATEC_SENT, NULL));
    for (unsigned i = 0; i < 255; i++) {
        uint8_t event;
        statec_queue_take(&queue, many, 1, &event);
        ck_assert_uint_eq(event, i);
    }
    ck_assert(!statec_queue_ready(&queue));
}
END_TEST

START_TEST(a_livelock_drops_all_but_the_kept_events)
{
    add(STATEC_RAISED, "ab");
    add(STATEC_KEPT, "cd");
    add(STATEC_SENT, "ef");
    statec_queue_livelock(&queue, slots, sizeof *slots, &queue);
    ck_assert_int_eq(faults.count, 1);
    ck_assert_int_eq(faults.last, STATEC_FAULT_LIVELOCK);
    assert_free_slots_are_zero();
    statec_queue_moved(&queue);
    ck_assert_str_eq(settle(""), "cd");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, raised_come_before_kept_before_sent_and_each_oldest_first);
    tcase_add_test(tests, kept_events_are_offered_once_after_each_move);
    tcase_add_test(tests, kept_events_hold_their_order);
    tcase_add_test(tests, a_move_midway_offers_the_older_kept_events_again);
    tcase_add_test(tests, a_full_queue_refuses_the_new_event_only);
    tcase_add_test(tests, the_largest_queue_holds_255_events);
    tcase_add_test(tests, a_livelock_drops_all_but_the_kept_events);
}
