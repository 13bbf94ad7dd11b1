#include "call_log.h"
#include "hunter.h"
#include "suite.h"

#define assert_state(name, depth)                                                                  \
    do {                                                                                           \
        ck_assert_str_eq(hunter_state_name(hunter_state(&hunter)), name);                          \
        ck_assert_uint_eq(hunter_stack_depth(&hunter), depth);                                     \
    } while (0)

#define FAR_AWAY 20.0f

static Hunter hunter;

LOGGED_CALL(Hunter, hunter, pick_heading)
LOGGED_CALL(Hunter, hunter, growl)
LOGGED_CALL(Hunter, hunter, halt)
LOGGED_CALL(Hunter, hunter, wind_up)
LOGGED_CALL(Hunter, hunter, strike)
LOGGED_CALL(Hunter, hunter, recover)
LOGGED_FRAME_CALL(Hunter, hunter, stroll)
LOGGED_FRAME_CALL(Hunter, hunter, pursue)

static void setup(void)
{
    hunter_init(&hunter);
    hunter_start(&hunter);
}

/* The log holds only this frame's calls afterwards. */
static void frame(float distance, uint32_t ms)
{
    forget_calls();
    hunter.input.distance = distance;
    hunter_update(&hunter, ms);
}

START_TEST(alone_it_stands_still_and_wanders_by_turns)
{
    frame(FAR_AWAY, 1499);
    assert_state("Stand", 0);
    assert_calls("");
    frame(FAR_AWAY, 1);
    assert_state("Wander", 0);
    assert_calls("pick_heading");
    frame(FAR_AWAY, 2500);
    assert_state("Stand", 0);
    assert_calls("stroll halt");
}
END_TEST

START_TEST(it_chases_a_near_player_and_attacks_a_very_close_one)
{
    frame(HUNTER_NEARBY + 0.1f, 1);
    assert_state("Stand", 0);
    frame(HUNTER_NEARBY, 1);
    assert_state("Chase", 1);
    frame(HUNTER_VERY_CLOSE + 0.1f, 1);
    assert_state("Chase", 1);
    frame(HUNTER_VERY_CLOSE, 1);
    assert_state("Attack", 2);
}
END_TEST

START_TEST(it_goes_back_to_what_it_was_doing)
{
    const bool wandering = _i == 1;
    frame(FAR_AWAY, wandering ? 1500 : 1);
    frame(0, 1);
    frame(0, 1);
    frame(FAR_AWAY, 900);
    assert_state("Chase", 1);
    frame(FAR_AWAY, 1);
    assert_state(wandering ? "Wander" : "Stand", 0);
}
END_TEST

START_TEST(only_the_top_runs)
{
    frame(FAR_AWAY, 1500);
    frame(HUNTER_NEARBY, 1);
    frame(HUNTER_NEARBY, 2500); /* as long as Wander lasts */
    assert_calls("pursue");
    frame(0, 1);
    const int stamina = hunter.data.stamina;
    frame(FAR_AWAY, 499); /* Chase would give up here, and its next second would end */
    assert_calls("");
    assert_state("Attack", 2);
    ck_assert_int_eq(hunter.data.stamina, stamina);
}
END_TEST

START_TEST(the_old_top_exits_before_the_new_top_enters_on_push_and_pop)
{
    frame(FAR_AWAY, 1500);
    frame(0, 1);
    assert_calls("stroll halt growl");
    frame(0, 1);
    assert_calls("pursue halt wind_up");
    frame(FAR_AWAY, 500);
    assert_calls("strike");
    frame(FAR_AWAY, 400);
    assert_calls("recover growl");
    frame(FAR_AWAY, 1);
    assert_calls("pursue halt pick_heading");
}
END_TEST

START_TEST(a_chase_outlasts_the_distance_that_began_it)
{
    frame(HUNTER_NEARBY, 1);
    frame(HUNTER_ESCAPED, 1);
    assert_state("Chase", 1);
    frame(HUNTER_ESCAPED + 0.1f, 1);
    assert_state("Stand", 0);
}
END_TEST

START_TEST(it_tires_and_must_rest_before_the_next_chase)
{
    frame(HUNTER_NEARBY, 1);
    for (int second = 0; second < HUNTER_FULL_STAMINA; second++) {
        assert_state("Chase", 1);
        frame(HUNTER_NEARBY, 1000);
    }
    frame(0, 1499);
    assert_state("Stand", 0);
    frame(0, 1);
    frame(0, 1);
    assert_state("Chase", 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, alone_it_stands_still_and_wanders_by_turns);
    tcase_add_test(tests, it_chases_a_near_player_and_attacks_a_very_close_one);
    tcase_add_loop_test(tests, it_goes_back_to_what_it_was_doing, 0, 2);
    tcase_add_test(tests, only_the_top_runs);
    tcase_add_test(tests, the_old_top_exits_before_the_new_top_enters_on_push_and_pop);
    tcase_add_test(tests, a_chase_outlasts_the_distance_that_began_it);
    tcase_add_test(tests, it_tires_and_must_rest_before_the_next_chase);
}
