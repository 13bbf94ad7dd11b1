#include "button.h"
#include "call_log.h"
#include "suite.h"

static Button button;

LOGGED_CALL(Button, button, click)
LOGGED_CALL(Button, button, double_press)
LOGGED_CALL(Button, button, long_press)

static void setup(void)
{
    forget_calls();
    button_init(&button);
    button_start(&button);
}

/* As a host that sleeps: one frame for each timer that falls due, and one for the rest. */
static void sleep_for(uint32_t ms)
{
    while (ms > 0) {
        const uint32_t due = button_next_due(&button);
        const uint32_t dt = due < ms ? due : ms;
        button_update(&button, dt);
        ms -= dt;
    }
}

static void poll_for(uint32_t ms)
{
    for (; ms > 0; ms--) {
        button_update(&button, 1);
    }
}

static void hold(bool closed, uint32_t ms)
{
    button_on_edge(&button, closed);
    sleep_for(ms);
}

static void tap(uint32_t down_ms, uint32_t up_ms)
{
    hold(true, down_ms);
    hold(false, up_ms);
}

START_TEST(a_press_counts_from_20_ms)
{
    tap(19, 1000);
    assert_calls("");
    tap(20, 1000);
    assert_calls("click");
}
END_TEST

START_TEST(a_press_is_long_from_800_ms)
{
    tap(799, 1000);
    assert_calls("click");
    tap(800, 1000);
    assert_calls("long_press");
}
END_TEST

START_TEST(two_presses_are_a_double_if_under_250_ms_apart)
{
    tap(50, 249);
    tap(50, 1000);
    assert_calls("double_press");
    tap(50, 250);
    tap(50, 1000);
    assert_calls("click click");
}
END_TEST

START_TEST(a_third_press_begins_a_new_gesture)
{
    tap(50, 50);
    tap(50, 50);
    tap(50, 1000);
    assert_calls("double_press click");
}
END_TEST

START_TEST(endless_chatter_changes_nothing)
{
    for (int i = 0; i < 100; i++) {
        tap(19, 19);
        ck_assert(!button.show.pressed);
    }
    assert_calls("");
    hold(true, 20);
    for (int i = 0; i < 100; i++) {
        tap(19, 19);
        ck_assert(button.show.pressed);
    }
    assert_calls("long_press");
}
END_TEST

START_TEST(a_host_that_sleeps_sees_what_one_that_polls_sees)
{
    static const uint32_t waits[] = {0, 1, 19, 20, 21, 100, 249, 250, 251, 799, 800, 1100};
    char polled_calls[sizeof call_log];
    uint32_t random = 1;
    for (int i = 0; i < 500; i++) {
        random = random * 1664525U + 1013904223U;
        const uint32_t ms = waits[(random >> 16) % (sizeof waits / sizeof *waits)];
        button_on_edge(&button, random >> 31);
        const Button before = button;

        poll_for(ms);
        const Button polled = button;
        memcpy(polled_calls, call_log, sizeof call_log);
        forget_calls();

        button = before;
        sleep_for(ms);
        assert_calls(polled_calls);
        ck_assert_int_eq(button_state(&button), button_state(&polled));
        ck_assert_uint_eq(button_next_due(&button), button_next_due(&polled));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, a_press_counts_from_20_ms);
    tcase_add_test(tests, a_press_is_long_from_800_ms);
    tcase_add_test(tests, two_presses_are_a_double_if_under_250_ms_apart);
    tcase_add_test(tests, a_third_press_begins_a_new_gesture);
    tcase_add_test(tests, endless_chatter_changes_nothing);
    tcase_add_test(tests, a_host_that_sleeps_sees_what_one_that_polls_sees);
}
