/* Compares the loader's integer-only conversions with the compiler's own, on seeded numbers. */
#include "statec_save.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static uint64_t dice = 1;
static unsigned char bytes[64];
static bool migrated;
static const StatecLoader load = {NULL, NULL, &migrated};
static unsigned long wrong;

static uint64_t roll(void)
{
    dice ^= dice << 13;
    dice ^= dice >> 7;
    dice ^= dice << 17;
    return dice;
}

static StatecRecord record(const void *field, uint32_t form)
{
    StatecWriter out = {bytes, sizeof bytes, 0, NULL, 0, 0, false};
    statec_save_numbers(&out, 0, field, form);
    return bytes;
}

static void check_double(double value)
{
    const StatecRecord saved = record(STATEC_SCALAR(STATEC_C_DOUBLE, value));
    float real = 0;
    int32_t whole = 0;
    const bool is_real = statec_load_reals(&load, saved, STATEC_SCALAR(STATEC_C_FLOAT, real));
    wrong += is_real != (!isfinite(value) || isfinite((float)value));
    wrong += is_real && (isnan(value) ? !isnan(real) : real != (float)value);
    const bool fits = statec_load_integers(&load, saved, STATEC_SCALAR(STATEC_C_SIGNED, whole));
    wrong += fits != (value > -2147483649.0 && value < 2147483648.0);
    wrong += fits && whole != (int32_t)value;
}

static void check_float(float value)
{
    const StatecRecord saved = record(STATEC_SCALAR(STATEC_C_FLOAT, value));
    double real = 0;
    wrong += !statec_load_reals(&load, saved, STATEC_SCALAR(STATEC_C_DOUBLE, real));
    wrong += real != (double)value && !(isnan(value) && isnan(real));
}

static void check_integer(int64_t value)
{
    const StatecRecord saved = record(STATEC_SCALAR(STATEC_C_SIGNED, value));
    int64_t same = 0;
    uint16_t small = 0;
    float real = 0;
    wrong += !statec_load_integers(&load, saved, STATEC_SCALAR(STATEC_C_SIGNED, same));
    wrong += !statec_load_reals(&load, saved, STATEC_SCALAR(STATEC_C_FLOAT, real));
    const bool fits = statec_load_integers(&load, saved, STATEC_SCALAR(STATEC_C_UNSIGNED, small));
    wrong += same != value || real != (float)value;
    wrong += fits != (value >= 0 && value <= UINT16_MAX) || (fits && small != value);
}

int main(void)
{
    for (int round = 0; round < 50000; round++) {
        const uint64_t bits = roll();
        const int64_t whole = (int64_t)bits >> roll() % 64;
        double wide = 0;
        float narrow = 0;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        check_double(wide);
        check_double(ldexp((double)whole, (int)(roll() % 340) - 210));
        check_float(narrow);
        check_integer(whole);
    }
    check_double(INFINITY);
    (void)printf("%lu wrong\n", wrong);
    return 0;
}
