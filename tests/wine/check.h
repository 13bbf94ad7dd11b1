/* The part of the Check library that tests/c uses, for MinGW, for which Debian has no build of it.
   A program runs the test whose number it is given, so that each has a process of its own. */
#ifndef CHECK_H
#define CHECK_H

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*TestFunction)(int);
typedef struct {
    int wanted, count, signal, index;
    TestFunction test;
    void (*setup)(void);
} TCase;

#define START_TEST(name) static void name(int _i __attribute__((unused)))
#define END_TEST

#define ck_assert(claim)                                                                           \
    ((claim) ? (void)0 : ((void)printf("%s:%d: %s\n", __FILE__, __LINE__, #claim), exit(1)))
#define ck_assert_int_eq(a, b) ck_assert((intmax_t)(a) == (intmax_t)(b))
#define ck_assert_int_le(a, b) ck_assert((intmax_t)(a) <= (intmax_t)(b))
#define ck_assert_uint_eq(a, b) ck_assert((uintmax_t)(a) == (uintmax_t)(b))
#define ck_assert_uint_gt(a, b) ck_assert((uintmax_t)(a) > (uintmax_t)(b))
#define ck_assert_uint_lt(a, b) ck_assert((uintmax_t)(a) < (uintmax_t)(b))
#define ck_assert_float_eq(a, b) ck_assert((float)(a) == (float)(b))
#define ck_assert_float_ge(a, b) ck_assert((float)(a) >= (float)(b))
#define ck_assert_float_gt(a, b) ck_assert((float)(a) > (float)(b))
#define ck_assert_float_lt(a, b) ck_assert((float)(a) < (float)(b))
#define ck_assert_ptr_eq(a, b) ck_assert((const void *)(a) == (const void *)(b))
#define ck_assert_ptr_null(a) ck_assert((a) == NULL)
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)

void check_add(TCase *tests, TestFunction test, int signal, int first, int end);
#define tcase_add_test(tests, test) check_add(tests, test, 0, 0, 1)
#define tcase_add_loop_test(tests, test, first, end) check_add(tests, test, 0, first, end)
#define tcase_add_test_raise_signal(tests, test, signal) check_add(tests, test, signal, 0, 1)
#define tcase_add_checked_fixture(tests, function, teardown) ((tests)->setup = (function))

#endif
