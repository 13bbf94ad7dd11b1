#include "suite.h"
#include "terminal_game.h"

enum {
    INTRO_FRAMES = 3 * FRAMES_PER_SECOND
};

static BossFight *fight;

static void setup(void)
{
    fight = game_start();
}

static void assert_state(BossFightState state)
{
    ck_assert_str_eq(boss_fight_state_name(boss_fight_state(fight)), boss_fight_state_name(state));
    ck_assert(fight->show.intro_panel == (state == BOSS_FIGHT_STATE_INTRO));
    ck_assert(fight->show.fight_panel == (state == BOSS_FIGHT_STATE_FIGHT));
    ck_assert(fight->show.win_panel == (state == BOSS_FIGHT_STATE_WON));
    ck_assert(shows("The boss is waking up...") == fight->show.intro_panel);
    ck_assert(shows("You won!") == fight->show.win_panel);
}

START_TEST(the_intro_lasts_three_seconds_to_the_frame)
{
    ck_assert(shows("Fight in 3.0 s"));
    for (int frame = 0; frame < INTRO_FRAMES; frame++) {
        assert_state(BOSS_FIGHT_STATE_INTRO);
        wait_frames(1);
    }
    assert_state(BOSS_FIGHT_STATE_FIGHT);
}
END_TEST

START_TEST(the_boss_cannot_be_hit_during_the_intro)
{
    press(INTRO_FRAMES);
    assert_state(BOSS_FIGHT_STATE_FIGHT);
    ck_assert(shows("Boss HP: 10/10"));
}
END_TEST

START_TEST(the_tenth_hit_wins)
{
    wait_frames(INTRO_FRAMES);
    for (int hp = 10; hp > 0; hp--) {
        wait_frames(5);
        assert_state(BOSS_FIGHT_STATE_FIGHT);
        ck_assert_int_eq(fight->input.boss_hp, hp);
        press(1);
    }
    assert_state(BOSS_FIGHT_STATE_WON);
}
END_TEST

START_TEST(the_bar_shows_the_health_left)
{
    wait_frames(INTRO_FRAMES);
    press(7);
    ck_assert(shows("Boss HP: 3/10"));
    ck_assert(shows("#########~~~~~~~~~~~~~~~~~~~~~"));
}
END_TEST

START_TEST(less_than_no_health_wins_too)
{
    wait_frames(INTRO_FRAMES);
    fight->input.boss_hp = -4;
    wait_frames(1);
    assert_state(BOSS_FIGHT_STATE_WON);
}
END_TEST

START_TEST(the_frame_that_ends_the_intro_does_not_run_the_fight)
{
    fight->input.boss_hp = 0;
    wait_frames(INTRO_FRAMES);
    assert_state(BOSS_FIGHT_STATE_FIGHT);
    wait_frames(1);
    assert_state(BOSS_FIGHT_STATE_WON);
}
END_TEST

START_TEST(a_won_fight_stays_won)
{
    wait_frames(INTRO_FRAMES);
    press(10 + INTRO_FRAMES);
    assert_state(BOSS_FIGHT_STATE_WON);
    ck_assert_int_eq(fight->input.boss_hp, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, the_intro_lasts_three_seconds_to_the_frame);
    tcase_add_test(tests, the_boss_cannot_be_hit_during_the_intro);
    tcase_add_test(tests, the_tenth_hit_wins);
    tcase_add_test(tests, the_bar_shows_the_health_left);
    tcase_add_test(tests, less_than_no_health_wins_too);
    tcase_add_test(tests, the_frame_that_ends_the_intro_does_not_run_the_fight);
    tcase_add_test(tests, a_won_fight_stays_won);
}
