/* Choosing among the regions' transitions. The states, in preorder:
   machine 0..7 { Both 1..7 { Left 2..4 { 3, 4 }, Right 5..7 { 6, 7 } } } */
#include "statec.h"
#include "suite.h"

#define MACHINE 0, 7
#define BOTH 1, 7
#define LEFT 2, 4
#define RIGHT 5, 7
#define LEAF(state) state, state

static StatecMove moves[3];

START_TEST(moves_within_their_own_regions_all_happen)
{
    ck_assert_uint_eq(statec_choose_move(moves, 0, 10, LEAF(3), LEFT), 1);
    ck_assert_uint_eq(statec_choose_move(moves, 1, 11, LEAF(6), RIGHT), 2);
    ck_assert(moves[0].id == 10 && moves[1].id == 11);
}
END_TEST

START_TEST(a_transition_that_two_regions_choose_happens_once)
{
    ck_assert_uint_eq(statec_choose_stay(moves, 0, 10), 1);
    ck_assert_uint_eq(statec_choose_stay(moves, 1, 10), 1);
}
END_TEST

START_TEST(the_earlier_region_wins_a_conflict)
{
    ck_assert_uint_eq(statec_choose_move(moves, 0, 10, LEAF(3), LEFT), 1);
    ck_assert_uint_eq(statec_choose_move(moves, 1, 11, LEAF(6), MACHINE), 1);
    ck_assert_uint_eq(moves[0].id, 10);
}
END_TEST

START_TEST(an_inner_source_replaces_an_outer_one_and_the_order_holds)
{
    ck_assert_uint_eq(statec_choose_move(moves, 0, 10, BOTH, MACHINE), 1);
    ck_assert_uint_eq(statec_choose_stay(moves, 1, 11), 2);
    ck_assert_uint_eq(statec_choose_move(moves, 2, 12, LEAF(6), RIGHT), 2);
    ck_assert(moves[0].id == 11 && moves[1].id == 12);
}
END_TEST

START_TEST(the_same_source_is_not_inside_itself)
{
    ck_assert_uint_eq(statec_choose_move(moves, 0, 10, BOTH, MACHINE), 1);
    ck_assert_uint_eq(statec_choose_move(moves, 1, 11, BOTH, MACHINE), 1);
    ck_assert_uint_eq(moves[0].id, 10);
}
END_TEST

START_TEST(staying_conflicts_with_nothing)
{
    ck_assert_uint_eq(statec_choose_stay(moves, 0, 10), 1);
    ck_assert_uint_eq(statec_choose_move(moves, 1, 11, LEAF(6), MACHINE), 2);
    ck_assert_uint_eq(statec_choose_stay(moves, 2, 12), 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, moves_within_their_own_regions_all_happen);
    tcase_add_test(tests, a_transition_that_two_regions_choose_happens_once);
    tcase_add_test(tests, the_earlier_region_wins_a_conflict);
    tcase_add_test(tests, an_inner_source_replaces_an_outer_one_and_the_order_holds);
    tcase_add_test(tests, the_same_source_is_not_inside_itself);
    tcase_add_test(tests, staying_conflicts_with_nothing);
}
