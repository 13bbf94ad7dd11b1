#include "dragon.h"
#include "suite.h"

enum {
    FRAME_MS = 10,
    GRACE_MS = 500,
    STUN_MS = 2000,
    CIRCLE_MS = 2000
};

static Dragon dragon;
static int bites;
static int fireballs;

void dragon_host_bite(Dragon *self)
{
    (void)self;
    bites++;
}

void dragon_host_spit_fire(Dragon *self)
{
    (void)self;
    fireballs++;
}

static void setup(void)
{
    bites = 0;
    fireballs = 0;
    dragon_init(&dragon);
    dragon_start(&dragon);
}

static void wait_ms(int time)
{
    for (int waited = 0; waited < time; waited += FRAME_MS) {
        dragon_update(&dragon, FRAME_MS);
    }
}

static void assert_state(DragonState state)
{
    ck_assert_str_eq(dragon_state_name(dragon_state(&dragon)), dragon_state_name(state));
}

/* Wakes the dragon, and wounds it with one more blow. */
static void fight_down_to(int health)
{
    dragon_on_hit(&dragon, 1);
    dragon_on_hit(&dragon, DRAGON_FULL_HEALTH - health);
}

START_TEST(the_blow_that_wakes_it_starts_both_regions_and_does_no_harm)
{
    ck_assert(!dragon_on_stun(&dragon));
    ck_assert(!dragon.show.health_bar);
    ck_assert(dragon_on_hit(&dragon, 5));
    assert_state(DRAGON_STATE_STALKING);
    ck_assert(dragon_is_in(&dragon, DRAGON_STATE_GROUND));
    ck_assert(dragon_is_in(&dragon, DRAGON_STATE_EXPOSED));
    ck_assert(dragon.show.health_bar);
    ck_assert_int_eq(dragon.data.health, DRAGON_FULL_HEALTH);
}
END_TEST

START_TEST(on_the_ground_it_bites_a_player_who_stays_near)
{
    dragon.input.player_near = true;
    wait_ms(2 * FRAME_MS);
    ck_assert_int_eq(bites, 1);
    wait_ms(1000);
    assert_state(DRAGON_STATE_STALKING);
    wait_ms(FRAME_MS);
    ck_assert_int_eq(bites, 2);
}
END_TEST

START_TEST(each_phase_starts_at_its_health)
{
    dragon_on_hit(&dragon, 1);
    for (int health = DRAGON_FULL_HEALTH - 1; health > 0; health--) {
        dragon_on_hit(&dragon, 1);
        const bool rages = health <= DRAGON_RAGE_HEALTH;
        ck_assert(dragon_is_in(&dragon, DRAGON_STATE_GROUND) == (health > DRAGON_AIR_HEALTH));
        ck_assert(dragon.show.wings == (health <= DRAGON_AIR_HEALTH && !rages));
        ck_assert(dragon.show.flames == rages);
        wait_ms(GRACE_MS);
    }
}
END_TEST

START_TEST(a_hardened_hide_turns_blows_away)
{
    fight_down_to(10);
    wait_ms(GRACE_MS - FRAME_MS);
    ck_assert(dragon.show.flash);
    ck_assert(!dragon_on_hit(&dragon, 1));
    wait_ms(FRAME_MS);
    ck_assert(dragon_on_hit(&dragon, 1));
    ck_assert_int_eq(dragon.data.health, 9);
}
END_TEST

START_TEST(a_wound_does_not_restart_the_phase)
{
    fight_down_to(DRAGON_AIR_HEALTH);
    wait_ms(CIRCLE_MS - FRAME_MS);
    ck_assert(dragon_on_hit(&dragon, 1));
    wait_ms(FRAME_MS);
    assert_state(DRAGON_STATE_DIVING);
}
END_TEST

START_TEST(after_a_stun_it_resumes_the_very_move)
{
    fight_down_to(DRAGON_AIR_HEALTH);
    wait_ms(CIRCLE_MS);
    ck_assert(dragon_on_stun(&dragon));
    wait_ms(STUN_MS - FRAME_MS);
    ck_assert(dragon.show.stars && !dragon.show.wings);
    ck_assert_int_eq(fireballs, 1);
    wait_ms(FRAME_MS);
    assert_state(DRAGON_STATE_DIVING);
    ck_assert(dragon.show.wings && !dragon.show.stars);
    ck_assert_int_eq(fireballs, 2);
}
END_TEST

START_TEST(wounds_taken_while_stunned_change_the_phase_afterwards)
{
    dragon_on_hit(&dragon, 1);
    dragon_on_stun(&dragon);
    dragon_on_hit(&dragon, 5);
    wait_ms(GRACE_MS);
    dragon_on_hit(&dragon, 5);
    assert_state(DRAGON_STATE_STUNNED);
    wait_ms(STUN_MS - GRACE_MS);
    assert_state(DRAGON_STATE_RAGE);
}
END_TEST

START_TEST(in_a_rage_it_spits_fire_twice_a_second)
{
    fight_down_to(DRAGON_RAGE_HEALTH);
    wait_ms(3000);
    ck_assert_int_eq(fireballs, 6);
}
END_TEST

START_TEST(death_ends_both_regions)
{
    fight_down_to(-3);
    assert_state(DRAGON_STATE_DEAD);
    ck_assert_int_eq(dragon.data.health, 0);
    ck_assert(!dragon_is_in(&dragon, DRAGON_STATE_HIDE));
    ck_assert(dragon.show.treasure);
    ck_assert(!dragon.show.health_bar && !dragon.show.flames && !dragon.show.flash);
    ck_assert(!dragon_on_hit(&dragon, 1));
    wait_ms(3000);
    ck_assert_int_eq(fireballs, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, the_blow_that_wakes_it_starts_both_regions_and_does_no_harm);
    tcase_add_test(tests, on_the_ground_it_bites_a_player_who_stays_near);
    tcase_add_test(tests, each_phase_starts_at_its_health);
    tcase_add_test(tests, a_hardened_hide_turns_blows_away);
    tcase_add_test(tests, a_wound_does_not_restart_the_phase);
    tcase_add_test(tests, after_a_stun_it_resumes_the_very_move);
    tcase_add_test(tests, wounds_taken_while_stunned_change_the_phase_afterwards);
    tcase_add_test(tests, in_a_rage_it_spits_fire_twice_a_second);
    tcase_add_test(tests, death_ends_both_regions);
}
