/* The flow machine alone. test_dodge_rules.c gives it its world. */
#include "call_log.h"
#include "dodge.h"
#include "suite.h"

#define assert_state(name) ck_assert_str_eq(dodge_state_name(dodge_state(&flow)), name)

enum {
    SHIELD_MS = 1500
};

static Dodge flow;

LOGGED_CALL(Dodge, dodge, new_world)
LOGGED_FRAME_CALL(Dodge, dodge, advance_world)

static void setup(void)
{
    dodge_init(&flow);
    dodge_start(&flow);
    forget_calls();
}

static void lose_after(uint32_t survived)
{
    dodge_on_confirm(&flow);
    dodge_update(&flow, SHIELD_MS);
    flow.input.survived = survived;
    dodge_on_hit(&flow, DODGE_FULL_HEALTH);
    forget_calls();
}

START_TEST(the_title_waits_for_confirm)
{
    dodge_update(&flow, 60000);
    ck_assert(!dodge_on_pause(&flow));
    ck_assert(flow.show.title_panel && !flow.show.arena);
    assert_calls("");
    dodge_on_confirm(&flow);
    dodge_update(&flow, 1);
    ck_assert(!flow.show.title_panel && flow.show.arena);
    assert_calls("new_world advance_world");
}
END_TEST

START_TEST(the_shield_covers_the_start_and_each_wound)
{
    dodge_on_confirm(&flow);
    for (int health = DODGE_FULL_HEALTH; health > 0; health -= 2) {
        dodge_update(&flow, SHIELD_MS - 1);
        ck_assert(!dodge_on_hit(&flow, 2));
        ck_assert_int_eq(flow.data.health, health);
        dodge_update(&flow, 1);
        ck_assert(dodge_on_hit(&flow, 2));
    }
    ck_assert(dodge_is_in(&flow, DODGE_STATE_RESULT));
    ck_assert_int_eq(flow.data.health, 0);
}
END_TEST

START_TEST(a_pause_freezes_the_round_and_resumes_it_where_it_was)
{
    bool (*const pauses[])(Dodge *) = {dodge_on_pause, dodge_on_back, dodge_on_focus_lost};
    dodge_on_confirm(&flow);
    dodge_update(&flow, SHIELD_MS);
    dodge_on_hit(&flow, 1);
    dodge_update(&flow, 400);
    forget_calls();

    pauses[_i](&flow);
    dodge_update(&flow, 60000);
    ck_assert(!dodge_on_focus_lost(&flow));
    ck_assert(!dodge_on_hit(&flow, 1));
    ck_assert(flow.show.pause_panel && flow.show.arena);

    dodge_on_pause(&flow);
    assert_state("Shielded");
    assert_calls("");
    ck_assert_int_eq(flow.data.health, DODGE_FULL_HEALTH - 1);
    ck_assert_uint_eq(dodge_next_due(&flow), SHIELD_MS - 400);
}
END_TEST

START_TEST(giving_up_forgets_the_round)
{
    dodge_on_confirm(&flow);
    flow.input.survived = 9000;
    dodge_on_pause(&flow);
    dodge_on_back(&flow);
    assert_state("Title");
    ck_assert_uint_eq(dodge_stack_depth(&flow), 0);
    ck_assert_uint_eq(flow.data.best, 0);
}
END_TEST

START_TEST(only_a_longer_round_is_a_best_time)
{
    lose_after(5000);
    ck_assert(flow.show.best_time_panel && !flow.show.game_over_panel);
    lose_after(5000);
    assert_state("GameOver");
    lose_after(4000);
    ck_assert(flow.show.game_over_panel && !flow.show.best_time_panel);
    ck_assert_uint_eq(flow.data.best, 5000);
    dodge_on_back(&flow);
    assert_state("Title");
    lose_after(5001);
    assert_state("BestTime");
    ck_assert_uint_eq(flow.data.best, 5001);
}
END_TEST

START_TEST(the_world_stops_when_the_round_is_lost_and_the_next_is_new)
{
    lose_after(1);
    dodge_update(&flow, 1);
    dodge_on_confirm(&flow);
    assert_calls("new_world");
    ck_assert_int_eq(flow.data.health, DODGE_FULL_HEALTH);
}
END_TEST

START_TEST(closing_ends_everything_even_in_a_pause)
{
    dodge_on_confirm(&flow);
    dodge_on_pause(&flow);
    dodge_on_close(&flow);
    ck_assert(!dodge_on_confirm(&flow));
    assert_state("Closed");
    ck_assert_uint_eq(dodge_stack_depth(&flow), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, the_title_waits_for_confirm);
    tcase_add_test(tests, the_shield_covers_the_start_and_each_wound);
    tcase_add_loop_test(tests, a_pause_freezes_the_round_and_resumes_it_where_it_was, 0, 3);
    tcase_add_test(tests, giving_up_forgets_the_round);
    tcase_add_test(tests, only_a_longer_round_is_a_best_time);
    tcase_add_test(tests, the_world_stops_when_the_round_is_lost_and_the_next_is_new);
    tcase_add_test(tests, closing_ends_everything_even_in_a_pause);
}
