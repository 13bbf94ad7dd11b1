#include "statec.h"
#include "suite.h"

static StatecRing ring;
static int items[5];

START_TEST(every_slot_is_used_in_order_lap_after_lap)
{
    const int capacity = _i;
    int pushed = 0;
    int popped = 0;
    int item;
    ck_assert(statec_ring_init(&ring, items, sizeof *items, (size_t)capacity));
    for (int lap = 0; lap < 50; lap++) {
        while (statec_ring_push(&ring, &pushed)) {
            pushed++;
            ck_assert_int_le(pushed - popped, capacity);
        }
        ck_assert_int_eq(pushed - popped, capacity);
        for (int i = 0; i <= lap % capacity; i++) {
            ck_assert(statec_ring_pop(&ring, &item));
            ck_assert_int_eq(item, popped++);
        }
    }
}
END_TEST

START_TEST(an_empty_ring_leaves_the_item_alone)
{
    int item = 7;
    ck_assert(statec_ring_init(&ring, items, sizeof *items, 5));
    ck_assert(statec_ring_push(&ring, &item));
    ck_assert(statec_ring_pop(&ring, &item));
    item = 8;
    ck_assert(!statec_ring_pop(&ring, &item));
    ck_assert_int_eq(item, 8);
}
END_TEST

START_TEST(a_capacity_out_of_range_gives_a_ring_that_takes_nothing)
{
    int item = 7;
    ck_assert(!statec_ring_init(&ring, items, sizeof *items, 0));
    ck_assert(!statec_ring_push(&ring, &item));
    ck_assert(!statec_ring_init(&ring, items, sizeof *items, STATEC_RING_MAX_CAPACITY + 1));
    ck_assert(!statec_ring_push(&ring, &item));
    ck_assert(!statec_ring_pop(&ring, &item));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_slot_is_used_in_order_lap_after_lap, 1, 6);
    tcase_add_test(tests, an_empty_ring_leaves_the_item_alone);
    tcase_add_test(tests, a_capacity_out_of_range_gives_a_ring_that_takes_nothing);
}
