/* 64-bit digests: of states for the table, and of what a host sees. */
#ifndef SEARCH_DIGEST_H
#define SEARCH_DIGEST_H

#include "statec_harness.h"

/* For one `digest`, no two words give the same result. */
static inline uint64_t digest_word(uint64_t digest, uint64_t word)
{
    digest = (digest ^ word) * 0x9E3779B97F4A7C15ULL + 1;
    return digest ^ (digest >> 29);
}

static inline uint64_t digest_bytes(const unsigned char *bytes, size_t size)
{
    uint64_t digest = size;
    size_t done = 0;
    for (uint64_t word; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, bytes + done, sizeof word);
        digest = digest_word(digest, word);
    }
    while (done < size) {
        digest = digest_word(digest, bytes[done++]);
    }
    return digest_word(digest, 0);
}

/* 3.0 is 3, so that a change of type alone is no difference, and every NaN is the same. */
static inline uint64_t digest_real(double real)
{
    if (real >= -0x1p63 && real < 0x1p63 && real == (double)(int64_t)real) {
        return (uint64_t)(int64_t)real;
    }
    uint64_t bits = 0;
    if (real == real) {
        memcpy(&bits, &real, sizeof bits);
    }
    return digest_word(1, bits);
}

/* Two versions keep things at different addresses, so a pointer is only null or not. */
static inline uint64_t digest_value(HarnessValue value)
{
    if (harness_is_real(value)) {
        return digest_real(value.as.real);
    }
    if (value.kind == HARNESS_UNSIGNED && value.as.integer > INT64_MAX) {
        /* Its bits alone are also those of a negative number. */
        const double real = (double)value.as.integer;
        const bool is_exact = real < 0x1p64 && (uint64_t)real == value.as.integer;
        return is_exact ? digest_real(real) : digest_word(2, value.as.integer);
    }
    if (value.kind < HARNESS_TEXT) {
        return value.as.integer;
    }
    if (value.kind == HARNESS_POINTER || !value.as.pointer) {
        return value.as.pointer != NULL;
    }
    return digest_bytes(value.as.pointer,
                        value.kind == HARNESS_TEXT ? harness_text_length(value) : value.size);
}

#endif
