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

/* HARNESS_ANY makes `spelling` of what is neither a number nor constant text. */
#ifdef __cplusplus

#include <initializer_list>

template <class T> HarnessValue harness_any(const char *, T number, std::true_type)
{
    const HarnessValue value = harness_number(number);
    return harness_is_real(value) ? harness_real(HARNESS_DOUBLE, value.as.real) : value;
}

template <class T> HarnessValue harness_any(const char *spelling, const T &, std::false_type)
{
    return harness_any_text(NULL, spelling);
}

static inline HarnessValue harness_any(const char *, const char *text, std::false_type)
{
    return harness_any_text(NULL, text);
}

#define HARNESS_ANY(spelling, x)                                                                   \
    harness_any(spelling, x, std::is_arithmetic<HarnessArithmetic<HARNESS_TYPE(x)>::Type>())
#define HARNESS_VALUES(...) std::initializer_list<HarnessValue>{__VA_ARGS__}.begin()

#else

/* The conditional promotes. */
#define HARNESS_ANY(spelling, x)                                                                   \
    (HARNESS_EXTENSION _Generic(0 ? (x) : (x),                                                         \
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
#define HARNESS_VALUES(...) ((const HarnessValue[]){__VA_ARGS__})

#endif

#endif
