#undef NDEBUG /* these are the debug checks, whatever the build type */

#include "faults.h"
#include "suite.h"

#include <math.h>
#include <signal.h>

static const int machine;

START_TEST(the_handler_gets_the_fault_and_the_machine)
{
    statec_fault(STATEC_FAULT_STACK_EMPTY, &machine);
    ck_assert_int_eq(faults.count, 1);
    ck_assert_int_eq(faults.last, STATEC_FAULT_STACK_EMPTY);
    ck_assert_ptr_eq(faults.machine, &machine);
}
END_TEST

START_TEST(every_fault_has_its_name)
{
#define ASSERT_NAMED(fault) ck_assert_str_eq(statec_fault_name(fault), #fault)
    ASSERT_NAMED(STATEC_FAULT_QUEUE_FULL);
    ASSERT_NAMED(STATEC_FAULT_STACK_FULL);
    ASSERT_NAMED(STATEC_FAULT_STACK_EMPTY);
    ASSERT_NAMED(STATEC_FAULT_LIVELOCK);
    ASSERT_NAMED(STATEC_FAULT_REENTERED);
    ASSERT_NAMED(STATEC_FAULT_BAD_DT);
    ASSERT_NAMED(STATEC_FAULT_TIMER_OVERFLOW);
}
END_TEST

START_TEST(only_a_negative_or_nan_dt_is_bad)
{
    ck_assert(!statec_bad_dt(&machine, 0.0f));
    ck_assert(!statec_bad_dt(&machine, -0.0f));
    ck_assert(!statec_bad_dt(&machine, STATEC_NEVER));
    ck_assert_int_eq(faults.count, 0);
    ck_assert(statec_bad_dt(&machine, -0.001f));
    ck_assert(statec_bad_dt(&machine, NAN));
    ck_assert_int_eq(faults.count, 2);
    ck_assert_int_eq(faults.last, STATEC_FAULT_BAD_DT);
}
END_TEST

START_TEST(a_busy_machine_is_not_entered_again)
{
    ck_assert(!statec_reentered(&machine, false));
    ck_assert(statec_reentered(&machine, true));
    ck_assert_int_eq(faults.count, 1);
    ck_assert_int_eq(faults.last, STATEC_FAULT_REENTERED);
}
END_TEST

START_TEST(the_default_handler_aborts)
{
    statec_set_fault_handler(NULL);
    statec_fault(STATEC_FAULT_LIVELOCK, &machine);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, record_faults, NULL);
    tcase_add_test_raise_signal(tests, the_default_handler_aborts, SIGABRT);
    tcase_add_test(tests, the_handler_gets_the_fault_and_the_machine);
    tcase_add_test(tests, every_fault_has_its_name);
    tcase_add_test(tests, only_a_negative_or_nan_dt_is_bad);
    tcase_add_test(tests, a_busy_machine_is_not_entered_again);
}
