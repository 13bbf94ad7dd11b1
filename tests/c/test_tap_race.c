#include "suite.h"
#include "terminal_game.h"

enum {
    ROUND_FRAMES = 5 * FRAMES_PER_SECOND
};

static const TapRace *race;

static void setup(void)
{
    race = game_start();
}

static void assert_state(TapRaceState state)
{
    ck_assert_str_eq(tap_race_state_name(tap_race_state(race)), tap_race_state_name(state));
    ck_assert(race->show.ready_panel == (state == TAP_RACE_STATE_READY));
    ck_assert(race->show.play_panel == (state == TAP_RACE_STATE_PLAYING));
    ck_assert(race->show.game_over_panel == (state == TAP_RACE_STATE_GAME_OVER));
    ck_assert(shows("Ready?") == race->show.ready_panel);
    ck_assert(shows("Time is up!") == race->show.game_over_panel);
}

static void play_round(int taps)
{
    press(1 + taps);
    wait_frames(ROUND_FRAMES - taps);
}

START_TEST(ready_waits_for_space)
{
    assert_state(TAP_RACE_STATE_READY);
    wait_frames(2 * ROUND_FRAMES);
    assert_state(TAP_RACE_STATE_READY);
}
END_TEST

START_TEST(the_press_that_starts_a_round_is_no_tap_and_takes_no_time)
{
    press(1);
    assert_state(TAP_RACE_STATE_PLAYING);
    ck_assert(shows("Taps: 0"));
    ck_assert(shows("5.0 s left"));
    ck_assert_float_eq(race->data.time_left, 5.0f);
}
END_TEST

START_TEST(each_press_adds_one_tap)
{
    press(2);
    ck_assert(shows("Taps: 1"));
    wait_frames(10);
    ck_assert(shows("Taps: 1"));
    press(1);
    ck_assert(shows("Taps: 2"));
    press(1);
    ck_assert(shows("Taps: 3"));
}
END_TEST

START_TEST(a_round_lasts_five_seconds_to_the_frame)
{
    press(1);
    for (int frame = 0; frame < ROUND_FRAMES; frame++) {
        assert_state(TAP_RACE_STATE_PLAYING);
        ck_assert_float_eq(race->data.time_left, (float)(ROUND_FRAMES - frame) * FRAME_SECONDS);
        wait_frames(1);
    }
    assert_state(TAP_RACE_STATE_GAME_OVER);
}
END_TEST

START_TEST(the_bar_shows_the_time_left)
{
    press(1);
    ck_assert(shows("##############################"));
    wait_frames(ROUND_FRAMES / 2);
    ck_assert(shows("###############~~~~~~~~~~~~~~~"));
    ck_assert(shows("2.5 s left"));
}
END_TEST

START_TEST(the_result_stays_until_space_returns_to_ready)
{
    play_round(3);
    wait_frames(ROUND_FRAMES);
    assert_state(TAP_RACE_STATE_GAME_OVER);
    ck_assert(shows("Taps: 3"));
    press(1);
    assert_state(TAP_RACE_STATE_READY);
    ck_assert(!shows("Taps: 3"));
}
END_TEST

START_TEST(a_press_in_the_last_frame_counts_and_does_not_skip_the_result)
{
    press(1);
    wait_frames(ROUND_FRAMES - 1);
    press(1);
    assert_state(TAP_RACE_STATE_GAME_OVER);
    ck_assert(shows("Taps: 1"));
}
END_TEST

START_TEST(a_second_round_starts_clean)
{
    play_round(3);
    press(2);
    assert_state(TAP_RACE_STATE_PLAYING);
    ck_assert(shows("Taps: 0"));
    ck_assert_float_eq(race->data.time_left, 5.0f);
    press(2);
    wait_frames(ROUND_FRAMES - 2);
    assert_state(TAP_RACE_STATE_GAME_OVER);
    ck_assert(shows("Taps: 2"));
    ck_assert(shows("last 2   best 3"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, ready_waits_for_space);
    tcase_add_test(tests, the_press_that_starts_a_round_is_no_tap_and_takes_no_time);
    tcase_add_test(tests, each_press_adds_one_tap);
    tcase_add_test(tests, a_round_lasts_five_seconds_to_the_frame);
    tcase_add_test(tests, the_bar_shows_the_time_left);
    tcase_add_test(tests, the_result_stays_until_space_returns_to_ready);
    tcase_add_test(tests, a_press_in_the_last_frame_counts_and_does_not_skip_the_result);
    tcase_add_test(tests, a_second_round_starts_clean);
}
