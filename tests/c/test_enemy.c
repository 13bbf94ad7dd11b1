#include "call_log.h"
#include "enemy.h"
#include "suite.h"

#define assert_state(name) ck_assert_str_eq(enemy_state_name(enemy_state(&enemy)), name)

static Enemy enemy;

LOGGED_CALL(Enemy, enemy, pick_waypoint)
LOGGED_CALL(Enemy, enemy, aim)
LOGGED_CALL(Enemy, enemy, halt)
LOGGED_FRAME_CALL(Enemy, enemy, look_around)
LOGGED_FRAME_CALL(Enemy, enemy, walk)
LOGGED_FRAME_CALL(Enemy, enemy, lunge)

static void setup(void)
{
    enemy_init(&enemy);
    enemy_start(&enemy);
    forget_calls();
}

static void begin_patrol(void)
{
    enemy_update(&enemy, 1500);
    forget_calls();
}

static void begin_attack(void)
{
    enemy.input.sees_player = true;
    enemy_update(&enemy, 1);
    enemy.input.sees_player = false;
    forget_calls();
}

START_TEST(starting_the_machine_starts_idle)
{
    enemy_init(&enemy);
    enemy_update(&enemy, 1);
    assert_calls("");
    ck_assert(!enemy.show.idle);
    enemy_start(&enemy);
    assert_state("Idle");
    ck_assert(enemy.show.idle);
}
END_TEST

START_TEST(it_rests_then_patrols_to_a_waypoint_then_rests)
{
    enemy_update(&enemy, 1499);
    assert_state("Idle");
    enemy_update(&enemy, 1);
    enemy_update(&enemy, 60000);
    assert_state("Patrol");
    enemy.input.at_waypoint = true;
    enemy_update(&enemy, 1);
    assert_state("Idle");
    assert_calls("look_around look_around pick_waypoint walk walk halt");
}
END_TEST

START_TEST(the_idle_flag_is_on_from_the_start_of_idle_to_its_end)
{
    begin_patrol();
    ck_assert(!enemy.show.idle && enemy.show.walking);
    begin_attack();
    ck_assert(!enemy.show.idle && !enemy.show.walking && enemy.show.attacking);
    enemy_update(&enemy, 1300);
    ck_assert(enemy.show.idle && !enemy.show.attacking);
    enemy_stop(&enemy);
    ck_assert(!enemy.show.idle);
}
END_TEST

START_TEST(the_old_state_ends_before_the_new_one_starts)
{
    begin_patrol();
    enemy.input.sees_player = true;
    enemy_update(&enemy, 1);
    assert_calls("walk halt aim");
}
END_TEST

START_TEST(only_the_current_state_updates)
{
    enemy_update(&enemy, 1);
    assert_calls("look_around");
    begin_patrol();
    enemy_update(&enemy, 1);
    assert_calls("walk");
    begin_attack();
    enemy_update(&enemy, 600);
    enemy_update(&enemy, 1);
    assert_calls("lunge");
}
END_TEST

START_TEST(seeing_the_player_beats_the_end_of_a_rest)
{
    enemy.input.sees_player = true;
    enemy_update(&enemy, 1500);
    assert_state("Attack");
}
END_TEST

START_TEST(seeing_the_player_beats_reaching_the_waypoint)
{
    begin_patrol();
    enemy.input.at_waypoint = true;
    begin_attack();
    assert_state("Attack");
}
END_TEST

START_TEST(every_attack_waits_before_it_lunges)
{
    for (int attack = 0; attack < 2; attack++) {
        begin_attack();
        enemy_update(&enemy, 599);
        enemy_update(&enemy, 1);
        assert_calls("");
        enemy_update(&enemy, 699);
        assert_state("Attack");
        enemy_update(&enemy, 1);
        assert_calls("lunge lunge halt");
        assert_state("Idle");
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, starting_the_machine_starts_idle);
    tcase_add_test(tests, it_rests_then_patrols_to_a_waypoint_then_rests);
    tcase_add_test(tests, the_idle_flag_is_on_from_the_start_of_idle_to_its_end);
    tcase_add_test(tests, the_old_state_ends_before_the_new_one_starts);
    tcase_add_test(tests, only_the_current_state_updates);
    tcase_add_test(tests, seeing_the_player_beats_the_end_of_a_rest);
    tcase_add_test(tests, seeing_the_player_beats_reaching_the_waypoint);
    tcase_add_test(tests, every_attack_waits_before_it_lunges);
}
