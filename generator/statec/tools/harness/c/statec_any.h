/* Makes a HarnessValue of an argument to an `extern` function, whose type no spec tells. */
#ifndef STATEC_ANY_H
#define STATEC_ANY_H

#include "statec_harness.h"

static inline HarnessValue harness_any_signed(const char *spelling, int64_t number)
{
    (void)spelling;
    return harness_integer(HARNESS_SIGNED, (uint64_t)number);
}

static inline HarnessValue harness_any_unsigned(const char *spelling, uint64_t number)
{
    (void)spelling;
    return harness_integer(HARNESS_UNSIGNED, number);
}

static inline HarnessValue harness_any_real(const char *spelling, double number)
{
    (void)spelling;
    return harness_real(HARNESS_DOUBLE, number);
}

static inline HarnessValue harness_any_text(const char *spelling, const char *text)
{
    (void)spelling;
    return harness_memory(HARNESS_TEXT, text, UINT32_MAX);
}

static inline HarnessValue harness_any_other(const char *spelling, ...)
{
    return harness_any_text(NULL, spelling);
}

/* What is neither a number nor constant text becomes `spelling`. The conditional promotes. */
#define HARNESS_ANY(spelling, x)                                                                   \
    (__extension__ _Generic(0 ? (x) : (x),                                                         \
         int: harness_any_signed,                                                                  \
         long: harness_any_signed,                                                                 \
         long long: harness_any_signed,                                                            \
         unsigned: harness_any_unsigned,                                                           \
         unsigned long: harness_any_unsigned,                                                      \
         unsigned long long: harness_any_unsigned,                                                 \
         float: harness_any_real,                                                                  \
         double: harness_any_real,                                                                 \
         const char *: harness_any_text,                                                           \
         default: harness_any_other)(spelling, x))

#endif
