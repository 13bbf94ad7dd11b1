/* The statec runtime: writing a save. statec_save.h documents every function. */
#include "statec_save.h"

#include <float.h>

uint32_t statec_crc32(const unsigned char *bytes, size_t size)
{
    uint32_t crc = 0xFFFFFFFFUL;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (unsigned bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ ((0U - (crc & 1U)) & (uint32_t)0xEDB88320UL);
        }
    }
    return ~crc;
}

/* ---- Records ---- */

static void put_byte(StatecWriter *out, unsigned byte)
{
    if (out->size < out->room) {
        out->bytes[out->size] = (unsigned char)byte;
    }
    out->size++;
}

static void put_word(StatecWriter *out, uint32_t word)
{
    for (unsigned i = 0; i < 4; i++, word >>= 8) {
        put_byte(out, (unsigned)(word & 0xFFU));
    }
}

static unsigned extra_size_bytes(size_t size)
{
    unsigned count = 0;
    while ((size >>= 7) != 0) {
        count++;
    }
    return count;
}

static void put_size(StatecWriter *out, size_t size)
{
    for (unsigned left = extra_size_bytes(size); left > 0; left--) {
        put_byte(out, (unsigned)(size >> 7 * left) | 0x80U);
    }
    put_byte(out, (unsigned)size & 0x7FU);
}

void statec_save_open(StatecWriter *out, unsigned type, uint32_t key)
{
    put_byte(out, type | out->marks);
    put_word(out, key);
    out->marks = 0;
}

void statec_save_close(StatecWriter *out)
{
    put_byte(out, STATEC_END);
}

/* ---- The whole save ---- */

void statec_save_measure(StatecWriter *out)
{
    statec_zero(out, sizeof *out);
    out->size = STATEC_SAVE_HEADER + STATEC_SAVE_CHECKSUM;
}

bool statec_save_begin(StatecWriter *out, void *buffer, size_t size)
{
    const bool fits = !out->failed && out->size <= size;
    out->bytes = (unsigned char *)buffer;
    out->room = size;
    out->size = STATEC_SAVE_HEADER;
    return fits;
}

size_t statec_save_end(StatecWriter *out)
{
    const size_t checked = out->size;
    if (checked + STATEC_SAVE_CHECKSUM > out->room) {
        return 0; /* a volatile field has grown since it was measured */
    }
    out->size = 0;
    put_word(out, STATEC_SAVE_MAGIC);
    put_word(out, (uint32_t)(checked + STATEC_SAVE_CHECKSUM));
    out->size = checked;
    put_word(out, statec_crc32(out->bytes, checked));
    return out->size;
}

void statec_save_machine(StatecWriter *out, const StatecSchema *schema, bool busy)
{
    out->schema = schema;
    out->failed |= busy;
    statec_save_open(out, STATEC_MACHINE, schema->key);
    statec_save_open(out, STATEC_BINARY64, schema->fingerprint);
    put_byte(out, sizeof schema->tick);
    for (unsigned i = 0; i < sizeof schema->tick; i++) {
        put_byte(out, schema->tick[i]);
    }
}

/* ---- States and events ---- */

unsigned statec_next_state(const StatecSchema *schema, const void *slots, unsigned count,
                           unsigned state)
{
    unsigned next = 0;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned s = statec_slot(schema, slots, i); s > state; s = schema->states[s].parent) {
            next = next == 0 || s < next ? s : next;
        }
    }
    return next;
}

unsigned statec_save_state(StatecWriter *out, const void *slots, unsigned count, unsigned state)
{
    const StatecSchema *schema = out->schema;
    const unsigned next = statec_next_state(schema, slots, count, state);
    const StatecStateInfo *info = &schema->states[next];
    for (; state > info->parent; state = schema->states[state].parent) {
        put_byte(out, STATEC_END);
    }
    if (next != 0) {
        statec_save_mark(out, STATEC_HELD, out->held != 0 && next >= out->held);
        statec_save_open(out, STATEC_STATE | (info->flags & (STATEC_FINAL | STATEC_STEP)),
                         info->key);
    } else {
        out->held = 0;
    }
    if (info->flags & STATEC_STEP) {
        statec_save_open(out, STATEC_UNSIGNED, schema->step_words[next]);
        put_byte(out, 0);
    }
    return next;
}

void statec_save_states(StatecWriter *out, const void *slots, unsigned count)
{
    unsigned state = 0;
    do {
        state = statec_save_state(out, slots, count, state);
    } while (state != 0);
}

static void put_path(StatecWriter *out, unsigned state)
{
    const uint8_t narrow = (uint8_t)state;
    const uint16_t wide = (uint16_t)state;
    statec_save_states(out, out->schema->state_size == 1 ? (const void *)&narrow : &wide, 1);
}

void statec_save_entry(StatecWriter *out, unsigned suspended)
{
    statec_save_mark(out, STATEC_HELD, suspended != 0);
    statec_save_open(out, STATEC_ENTRY, 0);
    out->held = suspended;
}

void statec_save_history(StatecWriter *out, unsigned owner, const void *slots, unsigned count,
                         bool deep)
{
    if (statec_slot(out->schema, slots, 0) <= owner) {
        return;
    }
    statec_save_open(out, STATEC_HISTORY, 0);
    out->held = owner;
    if (deep) {
        statec_save_states(out, slots, count);
    } else {
        put_path(out, statec_next_state(out->schema, slots, 1, owner));
    }
    statec_save_close(out);
}

void statec_save_event(StatecWriter *out, const StatecQueue *queue, unsigned index, unsigned type)
{
    const StatecEventInfo *info = &out->schema->events[type];
    unsigned why = STATEC_WAS_RAISED;
    if (index >= queue->raised) {
        const unsigned place = index - queue->raised;
        const bool is_due = place >= queue->offered && place - queue->offered < queue->due;
        why = place >= queue->kept ? STATEC_WAS_SENT : is_due ? STATEC_WAS_DUE : STATEC_WAS_KEPT;
    }
    out->failed |= (info->flags & STATEC_UNSAVED) != 0;
    statec_save_open(out, STATEC_EVENT | why, info->key);
}

/* ---- Values ---- */

#if DBL_MANT_DIG < 53
/* Where a `double` is a binary32, as on AVR. */
static uint64_t widened(uint32_t bits)
{
    uint32_t exponent = bits >> 23 & 0xFFU;
    uint32_t fraction = bits & 0x7FFFFFUL;
    if (exponent == 0xFFU) {
        exponent = 0x7FFU;
    } else if (exponent != 0) {
        exponent += 1023 - 127;
    } else if (fraction != 0) {
        for (exponent = 1023 - 126; fraction >> 23 == 0; exponent--) {
            fraction <<= 1;
        }
    }
    return (uint64_t)(bits >> 31 << 11 | exponent) << 52 | (uint64_t)(fraction & 0x7FFFFFUL) << 29;
}
#endif

/* An element's bits. A negative integer's are extended. */
static uint64_t element(const volatile void *field, uint32_t form, size_t index)
{
    const size_t width = STATEC_WIDTH(form);
    const volatile unsigned char *bytes = (const volatile unsigned char *)field + index * width;
    const bool negative =
        (form & STATEC_KIND) == STATEC_C_SIGNED && bytes[statec_byte_place(width - 1, width)] > 127;
    uint64_t bits = negative ? ~(uint64_t)0 : 0;
    for (size_t weight = width; weight-- > 0;) {
        bits = bits << 8 | bytes[statec_byte_place(weight, width)];
    }
#if DBL_MANT_DIG < 53
    if ((form & STATEC_KIND) == STATEC_C_DOUBLE) {
        return widened((uint32_t)bits);
    }
#endif
    return bits;
}

/* The kind, and the least width that holds every element. */
static unsigned number_type(const volatile void *field, uint32_t form)
{
    const unsigned c_type = (unsigned)(form & STATEC_KIND);
    if (c_type >= STATEC_C_FLOAT) {
        return c_type == STATEC_C_FLOAT ? STATEC_REAL | 3U << 3 : STATEC_BINARY64;
    }
    unsigned type = STATEC_UNSIGNED;
    uint64_t needed = 0;
    for (size_t i = 0; i < STATEC_COUNT(form); i++) {
        uint64_t bits = element(field, form, i);
        if (c_type == STATEC_C_SIGNED && bits >> 63) {
            type = STATEC_SIGNED;
            bits = ~bits;
        }
        needed |= bits;
    }
    for (needed >>= 7, needed >>= type == STATEC_UNSIGNED; needed != 0; needed >>= 8) {
        type += 1U << 3;
    }
    return type;
}

void statec_save_numbers(StatecWriter *out, uint32_t key, const volatile void *field, uint32_t form)
{
    const unsigned type = number_type(field, form);
    statec_save_open(out, type, key);
    put_size(out, STATEC_COUNT(form) * STATEC_WIDTH(type));
    for (size_t i = 0; i < STATEC_COUNT(form); i++) {
        uint64_t bits = element(field, form, i);
        for (size_t left = STATEC_WIDTH(type); left > 0; left--, bits >>= 8) {
            put_byte(out, (unsigned)(bits & 0xFFU));
        }
    }
}

void statec_save_raw(StatecWriter *out, uint32_t key, const volatile void *field, size_t width,
                     size_t count)
{
    statec_save_open(out, STATEC_RAW, key);
    put_size(out, extra_size_bytes(width) + 1 + width * count);
    put_size(out, width);
    for (size_t i = 0; i < width * count; i++) {
        put_byte(out, ((const volatile unsigned char *)field)[i]);
    }
}

void statec_save_state_names(StatecWriter *out, uint32_t key, const volatile void *field,
                             uint32_t form)
{
    statec_save_open(out, STATEC_GROUP, key);
    for (size_t i = 0; i < STATEC_COUNT(form); i++) {
        const uint64_t state = element(field, form, i);
        const bool is_known = state < out->schema->num_states;
        const unsigned held = out->held;
        statec_save_open(out, STATEC_GROUP, is_known);
        out->held = 0;
        put_path(out, is_known ? (unsigned)state : 0);
        out->held = held;
        put_byte(out, STATEC_END);
    }
    put_byte(out, STATEC_END);
}

void statec_save_event_names(StatecWriter *out, uint32_t key, const volatile void *field,
                             uint32_t form)
{
    const StatecSchema *schema = out->schema;
    statec_save_open(out, STATEC_GROUP, key);
    for (size_t i = 0; i < STATEC_COUNT(form); i++) {
        const uint64_t type = element(field, form, i);
        const StatecEventInfo *info = type < schema->num_events ? &schema->events[type] : NULL;
        const bool is_known = info != NULL && info->type == type && (info->flags & STATEC_PUBLIC);
        statec_save_open(out, STATEC_GROUP, is_known ? info->key : 0);
        put_byte(out, STATEC_END);
    }
    put_byte(out, STATEC_END);
}
