/* The statec runtime: loading fields and timers, whose types and clock may have changed. */
#include "statec_load.h"

enum {
    NOT_FINITE = 8000 /* the exponent of an infinity or a NaN */
};

/* ---- Numbers, converted without floating point or division ---- */

/* mantissa * 2^exponent. If it is not finite, the mantissa is nonzero for a NaN. */
typedef struct {
    uint64_t mantissa;
    int exponent;
    bool negative;
} Number;

/* What is left of a record's elements. */
typedef struct {
    const unsigned char *at;
    size_t size;
    unsigned type;
} Elements;

static void open_elements(Elements *elements, StatecRecord saved)
{
    elements->at = NULL;
    elements->size = 0;
    elements->type = 0;
    if (saved != NULL && !statec_is_group(saved) && statec_kind_of(saved) <= STATEC_REAL) {
        elements->type = *saved;
        elements->at = statec_read_size(saved + STATEC_RECORD_HEADER, &elements->size);
    }
}

static void decode(Number *number, unsigned type, const unsigned char *bytes)
{
    const size_t width = STATEC_WIDTH(type);
    const unsigned kind = type & STATEC_KIND;
    number->negative = kind != STATEC_UNSIGNED && bytes[width - 1] > 127;
    const unsigned invert = kind == STATEC_SIGNED && number->negative ? 0xFFU : 0;
    uint64_t bits = 0;
    for (size_t i = width; i-- > 0;) {
        bits = bits << 8 | (bytes[i] ^ invert);
    }
    number->mantissa = bits + (invert & 1U);
    number->exponent = 0;
    if (kind == STATEC_REAL) {
        /* A binary32 is read as the top half of a longer number. */
        const bool is_short = width == 4;
        const uint32_t top = (uint32_t)(is_short ? bits : bits >> 32);
        const int shift = is_short ? 23 : 20;
        const int most = is_short ? 0xFF : 0x7FF;
        const int field = (int)(top >> shift) & most;
        const uint32_t one = (uint32_t)1 << shift;
        const uint32_t high = (top & (one - 1)) | (field != 0 && field != most ? one : 0);
        number->mantissa = (uint64_t)high << 32 | (is_short ? 0 : (uint32_t)bits);
        number->exponent = field == most ? NOT_FINITE : field + !field - most / 2 - shift - 32;
    }
}

static bool take_number(Elements *elements, Number *number)
{
    const size_t width = STATEC_WIDTH(elements->type);
    if (elements->size < width) {
        return false;
    }
    decode(number, elements->type, elements->at);
    elements->at += width;
    elements->size -= width;
    return true;
}

static void multiply(Number *number, const unsigned char *binary64)
{
    Number factor;
    uint64_t product = 0;
    decode(&factor, STATEC_BINARY64, binary64);
    for (; number->mantissa != 0 && number->mantissa >> 63 == 0; number->exponent--) {
        number->mantissa <<= 1;
    }
    for (; factor.mantissa != 0; factor.mantissa >>= 1, factor.exponent++) {
        product = (product >> 1) + (factor.mantissa & 1U ? number->mantissa >> 1 : 0);
    }
    number->mantissa = product;
    number->exponent += factor.exponent;
}

/* Returns false if the clock is the same. */
static bool convert_time(const StatecLoader *load, Number *time)
{
    const unsigned char *tick = load->machine + 2 * STATEC_RECORD_HEADER + 1;
    const unsigned char *own = load->schema->tick;
    if (time->exponent == NOT_FINITE || (statec_word_at(tick) == statec_word_at(own) &&
                                         statec_word_at(tick + 4) == statec_word_at(own + 4))) {
        return false;
    }
    multiply(time, tick);
    multiply(time, load->schema->rate);
    return true;
}

/* Leaves the whole part in the mantissa. Returns false if 64 bits cannot hold that. */
static bool make_whole(Number *number, bool to_nearest)
{
    bool half = false;
    if (number->exponent == NOT_FINITE) {
        return false;
    }
    for (; number->exponent > 0; number->exponent--) {
        if (number->mantissa >> 63) {
            return false;
        }
        number->mantissa <<= 1;
    }
    for (; number->exponent < 0; number->exponent++) {
        half = number->mantissa & 1U;
        number->mantissa >>= 1;
    }
    number->mantissa += to_nearest && half;
    return true;
}

/* Leaves the bits to store in the mantissa, if the type can hold the number. */
static bool encode_integer(Number *number, uint32_t form)
{
    const unsigned c_type = (unsigned)(form & STATEC_KIND);
    const bool is_signed = c_type == STATEC_C_SIGNED;
    if (!make_whole(number, false)) {
        return false;
    }
    uint64_t excess = number->mantissa;
    if (number->negative && excess != 0) {
        if (!is_signed) {
            return false;
        }
        number->mantissa = ~--excess;
    }
    for (size_t bits = c_type == STATEC_C_BOOL ? 1 : 8 * STATEC_WIDTH(form) - is_signed; bits > 0;
         bits--) {
        excess >>= 1;
    }
    return excess == 0;
}

/* The same for a binary32 or a binary64, rounding to the nearest. */
static bool encode_real(Number *number, size_t width)
{
    const int fraction_bits = width == 4 ? 23 : 52;
    const int most = width == 4 ? 0xFF : 0x7FF;
    const uint64_t infinity = (uint64_t)most << fraction_bits;
    uint64_t bits = number->mantissa;
    if (number->exponent == NOT_FINITE) {
        bits = bits != 0 ? infinity | infinity >> 1 : infinity;
    } else if (bits != 0) {
        int field = number->exponent + 63 + most / 2;
        bool half = false;
        bool rest = false;
        for (; bits >> 63 == 0; field--) {
            bits <<= 1;
        }
        for (int drop = 63 - fraction_bits + (field < 1 ? 1 - field : 0); drop > 0; drop--) {
            rest |= half;
            half = bits & 1U;
            bits >>= 1;
        }
        /* The leading one adds itself to the exponent, and so does a carry. */
        bits += half && (rest || (bits & 1U));
        bits += (uint64_t)(field < 1 ? 0 : field - 1) << fraction_bits;
        if (field >= most || bits >= infinity) {
            return false;
        }
    }
    number->mantissa = bits | (uint64_t)number->negative << (8 * width - 1);
    return true;
}

static void store(volatile void *field, uint32_t form, size_t index, uint64_t bits)
{
    const size_t width = STATEC_WIDTH(form);
    volatile unsigned char *bytes = (volatile unsigned char *)field + index * width;
    for (size_t weight = 0; weight < width; weight++, bits >>= 8) {
        bytes[statec_byte_place(weight, width)] = (unsigned char)bits;
    }
}

/* ---- Fields ---- */

/* Notes a migration if elements were dropped or are lacking. A missing record is not noted: either
   it is optional, or the fingerprint differs already. */
static bool loaded(const StatecLoader *load, StatecRecord saved, bool is_whole, bool has_more)
{
    if (saved != NULL && (!is_whole || has_more)) {
        *load->migrated = true;
    }
    return is_whole;
}

bool statec_load_integers(const StatecLoader *load, StatecRecord saved, volatile void *field,
                          uint32_t form)
{
    Elements elements;
    Number number;
    bool is_whole = true;
    open_elements(&elements, saved);
    for (size_t i = 0; i < STATEC_COUNT(form); i++) {
        if (take_number(&elements, &number) && encode_integer(&number, form)) {
            store(field, form, i, number.mantissa);
        } else {
            is_whole = false;
        }
    }
    if (elements.size > 0 && (form & STATEC_KIND) == STATEC_C_CHAR && STATEC_COUNT(form) > 1) {
        store(field, form, STATEC_COUNT(form) - 1, 0); /* text that was cut must still end */
    }
    return loaded(load, saved, is_whole, elements.size > 0);
}

/* With `is_time`, the numbers are in the saved clock's unit. */
static bool load_reals(const StatecLoader *load, StatecRecord saved, volatile void *field,
                       uint32_t form, bool is_time)
{
    const size_t width = STATEC_WIDTH(form);
    Elements elements;
    Number number;
    bool is_whole = true;
    open_elements(&elements, saved);
    const bool is_same = (elements.type & ~STATEC_MARKS) == (STATEC_REAL | (width - 1) << 3);
    for (size_t i = 0; i < STATEC_COUNT(form); i++) {
        const unsigned char *bytes = elements.at;
        const bool is_there = take_number(&elements, &number);
        if (is_there && !(is_time && convert_time(load, &number)) && is_same) {
            decode(&number, STATEC_UNSIGNED | (unsigned)(width - 1) << 3, bytes); /* bit for bit */
            store(field, form, i, number.mantissa);
        } else if (is_there && encode_real(&number, width)) {
            store(field, form, i, number.mantissa);
        } else {
            is_whole = false;
        }
    }
    return loaded(load, saved, is_whole, elements.size > 0);
}

bool statec_load_reals(const StatecLoader *load, StatecRecord saved, volatile void *field,
                       uint32_t form)
{
    return load_reals(load, saved, field, form, false);
}

bool statec_load_raw(const StatecLoader *load, StatecRecord saved, volatile void *field,
                     size_t width, size_t count)
{
    if (saved == NULL || statec_kind_of(saved) != STATEC_RAW) {
        return loaded(load, saved, false, false);
    }
    size_t size = 0;
    size_t saved_width = 0;
    const unsigned char *payload = statec_read_size(saved + STATEC_RECORD_HEADER, &size);
    const unsigned char *end = payload + size;
    const unsigned char *at = statec_read_size(payload, &saved_width); /* at worst, up to an END */
    volatile unsigned char *to = (volatile unsigned char *)field;
    for (; saved_width == width && count > 0 && at < end && (size_t)(end - at) >= width; count--) {
        for (size_t i = 0; i < width; i++) {
            *to++ = *at++;
        }
    }
    return loaded(load, saved, count == 0, at < end);
}

bool statec_load_state_names(const StatecLoader *load, StatecRecord saved, volatile void *field,
                             uint32_t form)
{
    const unsigned other = load->schema->num_states;
    StatecRecord at = statec_first(saved, STATEC_GROUP);
    size_t stored = 0;
    for (size_t i = 0; i < STATEC_COUNT(form) && at != NULL; i++, at = statec_following(at)) {
        const unsigned state = statec_key_of(at) != 0 ? statec_state_named(load, at) : other;
        if (state != other || statec_key_of(at) == 0) {
            store(field, form, i, state);
            stored++;
        }
    }
    return loaded(load, saved, stored == STATEC_COUNT(form), at != NULL);
}

bool statec_load_event_names(const StatecLoader *load, StatecRecord saved, volatile void *field,
                             uint32_t form)
{
    const StatecSchema *schema = load->schema;
    StatecRecord at = statec_first(saved, STATEC_GROUP);
    size_t stored = 0;
    unsigned other = 0; /* NAME_NUM_EVENTS */
    while (other < schema->num_events && schema->events[other].type == other &&
           (schema->events[other].flags & STATEC_PUBLIC)) {
        other++;
    }
    for (size_t i = 0; i < STATEC_COUNT(form) && at != NULL; i++, at = statec_following(at)) {
        const StatecEventInfo *info = statec_event_named(schema, statec_key_of(at));
        if (statec_key_of(at) == 0 || (info != NULL && info->type < other)) {
            store(field, form, i, info != NULL ? info->type : other);
            stored++;
        }
    }
    return loaded(load, saved, stored == STATEC_COUNT(form), at != NULL);
}

/* ---- Timers ---- */

bool statec_load_ticks(const StatecLoader *load, StatecRecord saved, uint32_t *ticks)
{
    Elements elements;
    Number time;
    open_elements(&elements, saved);
    if (!take_number(&elements, &time)) {
        return false;
    }
    (void)convert_time(load, &time);
    const bool fits = make_whole(&time, true) && time.mantissa >> 32 == 0;
    *ticks = time.negative ? 0 : fits ? (uint32_t)time.mantissa : STATEC_NEVER_TICKS - 1;
    return true;
}

void statec_load_tick_timer(const StatecLoader *load, StatecRecord saved, StatecTickTimer *timer,
                            bool in_frames)
{
    uint32_t left = 0;
    statec_tick_timer_stop(timer);
    if (statec_is_marked(saved, STATEC_SPENT)) {
        timer->status = STATEC_TIMER_TIMED_OUT;
    } else if (in_frames ? statec_load_integers(load, saved, STATEC_SCALAR(STATEC_C_UNSIGNED, left))
                         : statec_load_ticks(load, saved, &left)) {
        statec_tick_timer_start(timer, left);
    }
}

#ifndef STATEC_NO_FLOAT
bool statec_load_seconds(const StatecLoader *load, StatecRecord saved, float *seconds)
{
    return load_reals(load, saved, STATEC_SCALAR(STATEC_C_FLOAT, *seconds), true);
}

void statec_load_timer(const StatecLoader *load, StatecRecord saved, StatecTimer *timer)
{
    float left = 0.0f;
    statec_timer_stop(timer);
    if (statec_is_marked(saved, STATEC_SPENT)) {
        timer->status = STATEC_TIMER_TIMED_OUT;
    } else if (statec_load_seconds(load, saved, &left)) {
        statec_timer_start(timer, left);
    }
}
#endif
