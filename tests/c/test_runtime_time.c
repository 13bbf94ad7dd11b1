/* The frame clock, and the arithmetic of timers. */
#include "statec.h"
#include "suite.h"

#include <math.h>

START_TEST(the_clock_carries_what_is_left_of_a_frame)
{
    StatecClock clock;
    statec_clock_init(&clock, 10, 5);
    ck_assert_uint_eq(statec_clock_advance(&clock, 9), 0);
    ck_assert_uint_eq(statec_clock_until_next(&clock), 1);
    ck_assert_uint_eq(statec_clock_advance(&clock, 1), 1);
    ck_assert_uint_eq(statec_clock_until_next(&clock), 10);
    ck_assert_uint_eq(statec_clock_advance(&clock, 27), 2);
    ck_assert_uint_eq(clock.lag, 7);
}
END_TEST

START_TEST(the_clock_does_not_drift)
{
    StatecClock clock;
    statec_clock_init(&clock, 16667, 8);
    uint32_t total = 0;
    uint32_t frames = 0;
    for (uint32_t i = 0; i < 10000; i++) {
        const uint32_t elapsed = i * 7919U % 50000U;
        total += elapsed;
        frames += statec_clock_advance(&clock, elapsed);
    }
    ck_assert_uint_eq(frames, total / 16667);
}
END_TEST

START_TEST(the_clock_drops_the_frames_of_a_stall)
{
    StatecClock clock;
    statec_clock_init(&clock, 10, 5);
    ck_assert_uint_eq(statec_clock_advance(&clock, 9), 0);
    ck_assert_uint_eq(statec_clock_advance(&clock, UINT32_MAX), 5);
    ck_assert_uint_eq(clock.lag, (9ULL + UINT32_MAX) % 10);
    ck_assert_uint_eq(statec_clock_advance(&clock, 0), 0);
}
END_TEST

START_TEST(a_clock_of_zeros_still_runs)
{
    StatecClock clock;
    statec_clock_init(&clock, 0, 0);
    ck_assert_uint_eq(statec_clock_advance(&clock, UINT32_MAX), 1);
}
END_TEST

START_TEST(a_period_in_seconds_keeps_its_grid)
{
    ck_assert_float_eq(statec_next_period(0.0f, 2.0f), 2.0f);
    ck_assert_float_eq(statec_next_period(-0.5f, 2.0f), 1.5f);
    ck_assert_float_eq(statec_next_period(-2.0f, 2.0f), 2.0f);
    ck_assert_float_eq(statec_next_period(-150.0f, 100.0f), 50.0f);
}
END_TEST

START_TEST(a_period_in_seconds_agrees_with_fmodf_at_any_scale)
{
    static const float values[] = {1e-44f, FLT_MIN, 0.001f, 0.1f, 0.3f, 7.0f, 1e9f, FLT_MAX};
    for (size_t i = 0; i < 64; i++) {
        const float late = values[i / 8];
        const float period = values[i % 8];
        ck_assert_float_eq(statec_next_period(-late, period), period - fmodf(late, period));
        ck_assert_float_gt(statec_next_period(-late, period), 0.0f);
    }
}
END_TEST

START_TEST(a_period_in_seconds_survives_any_number)
{
    ck_assert_float_eq(statec_next_period(-1.0f, 0.0f), 0.0f);
    ck_assert_float_eq(statec_next_period(-1.0f, -3.0f), 0.0f);
    ck_assert_float_eq(statec_next_period(-1.0f, NAN), 0.0f);
    ck_assert_float_eq(statec_next_period(-INFINITY, 2.0f), 2.0f);
    ck_assert_float_eq(statec_next_period(NAN, 2.0f), 2.0f);
}
END_TEST

START_TEST(the_sooner_timer_is_never_below_zero)
{
    ck_assert_float_eq(statec_sooner(STATEC_NEVER, 2.0f), 2.0f);
    ck_assert_float_eq(statec_sooner(1.0f, 2.0f), 1.0f);
    ck_assert_float_eq(statec_sooner(1.0f, -2.0f), 0.0f);
    ck_assert_float_eq(statec_time_left(-2.0f), 0.0f);
    ck_assert_uint_eq(statec_sooner_ticks(STATEC_NEVER_TICKS, 7), 7);
    ck_assert_uint_eq(statec_sooner_ticks(3, 7), 3);
}
END_TEST

START_TEST(any_integer_is_a_tick_count)
{
    ck_assert_uint_eq(STATEC_TICKS(-5), 0);
    ck_assert_uint_eq(STATEC_TICKS(INT64_MIN), 0);
    ck_assert_uint_eq(STATEC_TICKS(250), 250);
    ck_assert_uint_eq(STATEC_TICKS(UINT32_MAX + 5LL), UINT32_MAX);
    ck_assert_uint_eq(STATEC_TICKS(UINT64_MAX), UINT32_MAX);
}
END_TEST

START_TEST(any_float_is_a_tick_count)
{
    ck_assert_uint_eq(STATEC_TICKS(2.9f), 2);
    ck_assert_uint_eq(STATEC_TICKS(4294967294.0), UINT32_MAX - 1);
    ck_assert_uint_eq(STATEC_TICKS(FLT_MAX), UINT32_MAX);
    ck_assert_uint_eq(STATEC_TICKS(INFINITY), UINT32_MAX);
    ck_assert_uint_eq(STATEC_TICKS(-INFINITY), 0);
    ck_assert_uint_eq(STATEC_TICKS(NAN), 0);
}
END_TEST

START_TEST(a_tick_count_is_evaluated_once)
{
    int count = 7;
    const uint32_t ticks = STATEC_TICKS(count++);
    ck_assert_uint_eq(ticks, 7);
    ck_assert_int_eq(count, 8);
}
END_TEST

START_TEST(a_countdown_stops_at_zero)
{
    uint32_t timer = 10;
    ck_assert_uint_eq(statec_count_down(&timer, 3), 0);
    ck_assert_uint_eq(timer, 7);
    ck_assert_uint_eq(statec_count_down(&timer, UINT32_MAX), UINT32_MAX - 7);
    ck_assert_uint_eq(timer, 0);
}
END_TEST

START_TEST(a_period_in_ticks_keeps_its_grid)
{
    ck_assert_uint_eq(statec_next_tick(0, 100), 100);
    ck_assert_uint_eq(statec_next_tick(99, 100), 1);
    ck_assert_uint_eq(statec_next_tick(100, 100), 100);
    ck_assert_uint_eq(statec_next_tick(150, 100), 50);
    ck_assert_uint_eq(statec_next_tick(150, 0), 0);
}
END_TEST

START_TEST(one_nan_after_another_is_no_change)
{
    const float nan = NAN;
    const float one = 1.0f;
    ck_assert(!STATEC_DIFFERS(nan, nan));
    ck_assert(!STATEC_DIFFERS(one, one));
    ck_assert(STATEC_DIFFERS(one, nan));
    ck_assert(STATEC_DIFFERS(nan, one));
    ck_assert(STATEC_DIFFERS(one, 2.0f));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_clock_carries_what_is_left_of_a_frame);
    tcase_add_test(tests, the_clock_does_not_drift);
    tcase_add_test(tests, the_clock_drops_the_frames_of_a_stall);
    tcase_add_test(tests, a_clock_of_zeros_still_runs);
    tcase_add_test(tests, a_period_in_seconds_keeps_its_grid);
    tcase_add_test(tests, a_period_in_seconds_agrees_with_fmodf_at_any_scale);
    tcase_add_test(tests, a_period_in_seconds_survives_any_number);
    tcase_add_test(tests, the_sooner_timer_is_never_below_zero);
    tcase_add_test(tests, any_integer_is_a_tick_count);
    tcase_add_test(tests, any_float_is_a_tick_count);
    tcase_add_test(tests, a_tick_count_is_evaluated_once);
    tcase_add_test(tests, a_countdown_stops_at_zero);
    tcase_add_test(tests, a_period_in_ticks_keeps_its_grid);
    tcase_add_test(tests, one_nan_after_another_is_no_change);
}
