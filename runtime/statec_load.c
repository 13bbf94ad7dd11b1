/* The statec runtime: reading a save. statec_save.h documents every function.

   statec_open_save checks the bounds of every record once, so nothing after it does. All else about
   a record is still in doubt: any kind may stand anywhere, and hold anything. */
#include "statec_save.h"

enum {
    RECORD_HEADER = 5, /* the type and the key */
    MAX_DEPTH = 34,    /* of states; no spec nests so deep */
    NOT_FINITE = 8000  /* the exponent of an infinity or a NaN */
};

/* Stands for a child that the save lacks. */
static const unsigned char no_machine[RECORD_HEADER + 1] = {STATEC_MACHINE};

const char *statec_load_name(StatecLoad result)
{
    switch (result) {
    case STATEC_LOAD_EXACT: return "STATEC_LOAD_EXACT";
    case STATEC_LOAD_MIGRATED: return "STATEC_LOAD_MIGRATED";
    case STATEC_LOAD_CORRUPT: return "STATEC_LOAD_CORRUPT";
    case STATEC_LOAD_OTHER_MACHINE: return "STATEC_LOAD_OTHER_MACHINE";
    case STATEC_LOAD_LOST_STATE: return "STATEC_LOAD_LOST_STATE";
    case STATEC_LOAD_NO_ROOM: return "STATEC_LOAD_NO_ROOM";
    default: return "";
    }
}

/* ---- Records ---- */

static uint32_t word_at(const unsigned char *bytes)
{
    uint32_t word = 0;
    for (unsigned i = 4; i-- > 0;) {
        word = word << 8 | bytes[i];
    }
    return word;
}

static uint32_t key_of(StatecRecord record)
{
    return word_at(record + 1);
}

static unsigned kind_of(StatecRecord record)
{
    return *record & STATEC_KIND;
}

static bool is_group(StatecRecord record)
{
    return record != NULL && kind_of(record) <= STATEC_GROUP;
}

/* Returns the byte after the size. */
static const unsigned char *read_size(const unsigned char *at, size_t *size)
{
    *size = 0;
    do {
        *size = *size << 7 | (*at & 0x7FU);
    } while (*at++ > 0x7FU);
    return at;
}

/* The byte after a record. With a `last`, which must be an END, it is NULL if that is passed. */
static StatecRecord skip(StatecRecord at, const unsigned char *last)
{
    size_t depth = 0;
    do {
        size_t size = 0;
        if (kind_of(at) == STATEC_END) {
            depth--;
            at++;
        } else if (last != NULL && last - at < RECORD_HEADER) {
            return NULL;
        } else if (is_group(at)) {
            depth++;
            at += RECORD_HEADER;
        } else {
            at = read_size(at + RECORD_HEADER, &size);
        }
        if (last != NULL && depth > 0 && (at > last || size > (size_t)(last - at))) {
            return NULL;
        }
        at += size;
    } while (depth > 0);
    return at;
}

StatecRecord statec_open_save(const void *buffer, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)buffer;
    const size_t least = STATEC_SAVE_HEADER + sizeof no_machine + STATEC_SAVE_CHECKSUM;
    if (bytes == NULL || size < least || word_at(bytes) != STATEC_SAVE_MAGIC) {
        return NULL;
    }
    const uint32_t length = word_at(bytes + 4);
    if (length < least || length > size) {
        return NULL;
    }
    const size_t checked = (size_t)length - STATEC_SAVE_CHECKSUM;
    const unsigned char *machine = bytes + STATEC_SAVE_HEADER;
    const unsigned char *end = bytes + checked;
    const bool is_sound = statec_crc32(bytes, checked) == word_at(end) &&
                          *machine == STATEC_MACHINE && end[-1] == STATEC_END &&
                          skip(machine, end - 1) == end;
    return is_sound ? machine : NULL;
}

/* The first record from here on whose type is this one, in the bits of the mask. */
static StatecRecord seek(StatecRecord at, unsigned mask, unsigned type)
{
    for (; kind_of(at) != STATEC_END; at = skip(at, NULL)) {
        if ((*at & mask) == type) {
            return at;
        }
    }
    return NULL;
}

StatecRecord statec_first(StatecRecord group, unsigned type)
{
    const unsigned mask = type == STATEC_STATE ? STATEC_KIND : ~STATEC_MARKS;
    return is_group(group) ? seek(group + RECORD_HEADER, mask, type) : NULL;
}

StatecRecord statec_following(StatecRecord record)
{
    return seek(skip(record, NULL), ~STATEC_MARKS, *record & ~STATEC_MARKS);
}

unsigned statec_count(StatecRecord group, unsigned type)
{
    unsigned count = 0;
    for (StatecRecord at = statec_first(group, type); at != NULL; at = statec_following(at)) {
        count++;
    }
    return count;
}

StatecRecord statec_find(StatecRecord group, uint32_t key)
{
    if (!is_group(group)) {
        return NULL;
    }
    for (StatecRecord at = group + RECORD_HEADER; kind_of(at) != STATEC_END; at = skip(at, NULL)) {
        if (key_of(at) == key) {
            return at;
        }
    }
    return NULL;
}

StatecRecord statec_find_row(const StatecLoader *load, StatecRecord rows, size_t index,
                             size_t count)
{
    const StatecRecord row = statec_find(rows, (uint32_t)index);
    if (row == NULL || (index == 0 && statec_find(rows, (uint32_t)count) != NULL)) {
        *load->migrated = true;
    }
    return row;
}

StatecRecord statec_child(StatecRecord group)
{
    return statec_either(statec_first(group, STATEC_MACHINE), no_machine);
}

/* ---- A saved state's successor ---- */

typedef struct {
    StatecRecord record;
    uint16_t state; /* its successor, or 0 */
    bool takes_all; /* `migrate` has sent it to a leaf, and so all inside it too */
} Level;

/* Visits the states of a tree, each before those inside it. */
typedef struct {
    const StatecSchema *schema;
    StatecRecord next;
    Level *level;
    Level path[MAX_DEPTH + 1]; /* the first stands for the machine */
} Walk;

/* The key of the name alone. A step has it in its first record. */
static uint32_t word_of(StatecRecord state)
{
    const bool has_word = (*state & STATEC_STEP) && kind_of(state + RECORD_HEADER) != STATEC_END;
    return key_of(has_word ? state + RECORD_HEADER : state);
}

static unsigned successor_by_rule(const Walk *walk)
{
    for (const uint32_t *rule = walk->schema->successors; rule && *rule; rule += 2 + *rule) {
        const Level *level = walk->level;
        uint32_t words = 0;
        while (words < *rule && level > walk->path && word_of(level->record) == rule[2 + words]) {
            level--;
            words++;
        }
        if (words == *rule) {
            return (unsigned)rule[1];
        }
    }
    return 0;
}

/* By its full path, by `migrate`, under its parent's successor, or by its longest unique tail. */
static void find_successor(Walk *walk)
{
    const StatecStateInfo *states = walk->schema->states;
    Level *const found = walk->level;
    const Level *outer = found - 1;
    const uint32_t key = key_of(found->record);
    unsigned child = 0;
    unsigned by_tail = 0;
    const Level *longest = found;

    found->takes_all = false;
    for (unsigned state = 1; state < walk->schema->num_states; state++) {
        if (states[state].key != key) {
            continue;
        }
        unsigned around = states[state].parent;
        const Level *level = outer;
        if (around != 0 && around == outer->state) {
            child = state;
        }
        while (around != 0 && level > walk->path && states[around].key == key_of(level->record)) {
            around = states[around].parent;
            level--;
        }
        if (around == 0 && level == walk->path) {
            found->state = (uint16_t)state;
            return;
        }
        /* A step's place means nothing in another sequence. */
        if (level <= longest && (level != outer || !(states[state].flags & STATEC_STEP))) {
            by_tail = level < longest ? state : 0;
            longest = level;
        }
    }

    unsigned state = successor_by_rule(walk);
    if (state == 0 && outer->takes_all) {
        state = outer->state;
    }
    if (state != 0) {
        found->takes_all = states[state].initial == 0;
    } else {
        state = child != 0 ? child : by_tail;
    }
    found->state = (uint16_t)state;
}

static void begin_walk(Walk *walk, const StatecLoader *load, StatecRecord tree)
{
    walk->schema = load->schema;
    walk->next = tree + RECORD_HEADER;
    walk->level = walk->path;
    walk->level->state = 0;
    walk->level->takes_all = false;
}

/* Returns the next state's record, or NULL. */
static StatecRecord walk_on(Walk *walk)
{
    for (;;) {
        const StatecRecord at = walk->next;
        if (kind_of(at) == STATEC_STATE && walk->level < &walk->path[MAX_DEPTH]) {
            walk->next = at + RECORD_HEADER;
            (++walk->level)->record = at;
            find_successor(walk);
            return at;
        }
        if (kind_of(at) != STATEC_END) {
            walk->next = skip(at, NULL);
        } else if (walk->level > walk->path) {
            walk->level--;
            walk->next++;
        } else {
            return NULL;
        }
    }
}

StatecRecord statec_find_state(const StatecLoader *load, StatecRecord tree, unsigned state)
{
    Walk walk;
    StatecRecord record = NULL;
    begin_walk(&walk, load, tree);
    do {
        record = walk_on(&walk);
    } while (record != NULL && walk.level->state != state);
    return record;
}

StatecRecord statec_find_in_states(const StatecLoader *load, StatecRecord tree, uint32_t key)
{
    Walk walk;
    StatecRecord found = NULL;
    begin_walk(&walk, load, tree);
    for (StatecRecord at = tree; at != NULL && found == NULL; at = walk_on(&walk)) {
        found = statec_find(at, key);
    }
    return found;
}

static StatecRecord find_in_named(const StatecLoader *load, StatecRecord tree, uint32_t word,
                                  uint32_t key)
{
    Walk walk;
    StatecRecord found = NULL;
    begin_walk(&walk, load, tree);
    for (StatecRecord at = walk_on(&walk); at != NULL && found == NULL; at = walk_on(&walk)) {
        found = word_of(at) == word ? statec_find(at, key) : NULL;
    }
    return found;
}

StatecRecord statec_find_moved(const StatecLoader *load, uint32_t word, uint32_t key)
{
    const StatecRecord machine = load->machine;
    StatecRecord suspended = NULL;
    for (StatecRecord at = statec_first(machine, STATEC_ENTRY); at; at = statec_following(at)) {
        suspended = statec_either(find_in_named(load, at, word, key), suspended);
    }
    return statec_either(find_in_named(load, machine, word, key), suspended);
}

bool statec_was_running(const StatecLoader *load)
{
    return statec_first(load->machine, STATEC_STATE) != NULL;
}

bool statec_became_final(const StatecLoader *load, unsigned state)
{
    const StatecRecord saved = statec_find_state(load, load->machine, state);
    return saved != NULL && !(*saved & STATEC_FINAL);
}

/* ---- States that can be active together ---- */

/* Is the state the outer one, or inside it? */
static bool is_within(const StatecSchema *schema, unsigned state, unsigned outer)
{
    while (state > outer) {
        state = schema->states[state].parent;
    }
    return state == outer;
}

static bool is_placed(const StatecSchema *schema, const void *slots, unsigned state)
{
    return is_within(schema, statec_slot(schema, slots, schema->states[state].slot), state);
}

/* Adds a state and those around it. Two that exclude each other meet in some slot. */
static bool place(const StatecSchema *schema, void *slots, unsigned state)
{
    for (; state != 0; state = schema->states[state].parent) {
        const unsigned slot = schema->states[state].slot;
        const unsigned present = statec_slot(schema, slots, slot);
        if (!is_within(schema, state, present)) {
            if (!is_within(schema, present, state)) {
                return false;
            }
        } else if (schema->state_size == 1) {
            ((uint8_t *)slots)[slot] = (uint8_t)state;
        } else {
            ((uint16_t *)slots)[slot] = (uint16_t)state;
        }
    }
    return true;
}

/* Goes on by default entry, until every slot in use holds a leaf. */
static void place_defaults(const StatecSchema *schema, void *slots)
{
    for (unsigned state = 1; state < schema->num_states; state++) {
        const StatecStateInfo *info = &schema->states[state];
        if ((schema->states[info->parent].flags & STATEC_REGIONS) &&
            is_placed(schema, slots, info->parent)) {
            (void)place(schema, slots, state);
        }
        if (statec_slot(schema, slots, info->slot) == state) {
            (void)place(schema, slots, info->initial);
        }
    }
}

bool statec_load_states(const StatecLoader *load, StatecRecord tree, void *slots)
{
    const StatecSchema *schema = load->schema;
    Walk walk;
    statec_zero(slots, (size_t)schema->num_slots * schema->state_size);
    begin_walk(&walk, load, tree);
    for (StatecRecord at = walk_on(&walk); at != NULL; at = walk_on(&walk)) {
        const bool is_leaf =
            statec_first(at, STATEC_STATE) == NULL || walk.level == &walk.path[MAX_DEPTH];
        if (is_leaf && (walk.level->state == 0 || !place(schema, slots, walk.level->state))) {
            return false;
        }
    }
    return true;
}

unsigned statec_load_entry(const StatecLoader *load, StatecRecord entry, unsigned active,
                           void *slots)
{
    const StatecSchema *schema = load->schema;
    unsigned suspended = 0;
    (void)statec_load_states(load, entry, slots);
    place_defaults(schema, slots);
    if (!statec_is_marked(entry, STATEC_HELD)) {
        return 0;
    }
    for (unsigned s = statec_slot(schema, slots, 0); s != 0; s = schema->states[s].parent) {
        /* A new parent waits with the states inside it, unless it is active. */
        const StatecRecord saved = statec_find_state(load, entry, s);
        if (saved != NULL ? !statec_is_marked(saved, STATEC_HELD) : is_within(schema, active, s)) {
            break;
        }
        if (!(schema->states[s].flags & STATEC_SUSPENDABLE)) {
            *load->migrated = true;
            break;
        }
        suspended = s;
    }
    return suspended;
}

static unsigned history_owner(const StatecLoader *load, StatecRecord history)
{
    Walk walk;
    begin_walk(&walk, load, history);
    for (StatecRecord at = walk_on(&walk); at != NULL; at = walk_on(&walk)) {
        if (statec_is_marked(at, STATEC_HELD)) {
            return walk.level->state;
        }
    }
    return 0;
}

unsigned statec_load_history(const StatecLoader *load, StatecRecord history, void *slots)
{
    const unsigned owner = history_owner(load, history);
    if (!statec_load_states(load, history, slots) || !is_placed(load->schema, slots, owner)) {
        return 0;
    }
    place_defaults(load->schema, slots);
    return owner;
}

/* ---- Events that wait ---- */

static const StatecEventInfo *event_named(const StatecSchema *schema, uint32_t key)
{
    for (unsigned i = 0; i < schema->num_events; i++) {
        if (schema->events[i].key == key) {
            return &schema->events[i];
        }
    }
    return NULL;
}

const StatecEventInfo *statec_event_info(const StatecLoader *load, StatecRecord event)
{
    const StatecEventInfo *info = event_named(load->schema, key_of(event));
    const bool is_forgotten = info == NULL || (info->flags & STATEC_UNSAVED);
    if (is_forgotten || info != &load->schema->events[info->type]) {
        *load->migrated = true;
    }
    return is_forgotten ? NULL : info;
}

/* The first of each `done` and `changed` has a spare place. */
static bool events_fit(const StatecLoader *load)
{
    const StatecRecord first = statec_first(load->machine, STATEC_EVENT);
    unsigned room = load->schema->queue;
    for (StatecRecord at = first; at != NULL; at = statec_following(at)) {
        const StatecEventInfo *info = statec_event_info(load, at);
        if (info == NULL) {
            continue;
        }
        bool is_spare = (info->flags & STATEC_SIGNAL) != 0;
        for (StatecRecord each = first; is_spare && each != at; each = statec_following(each)) {
            const StatecEventInfo *earlier = statec_event_info(load, each);
            is_spare = earlier == NULL || earlier->type != info->type;
        }
        if (!is_spare && room-- == 0) {
            return false;
        }
    }
    return true;
}

void *statec_load_event(const StatecLoader *load, StatecRecord event, bool is_deferred,
                        StatecQueue *queue, void *events, size_t event_size)
{
    const StatecEventInfo *info = statec_event_info(load, event);
    const bool is_signal = info != NULL && (info->flags & STATEC_SIGNAL);
    const unsigned was = is_signal ? STATEC_WAS_RAISED : *event & STATEC_MARKS;
    StatecWait why = was == STATEC_WAS_RAISED ? STATEC_RAISED : STATEC_KEPT;
    if (was == STATEC_WAS_SENT) {
        why = STATEC_SENT;
    } else if (was == STATEC_WAS_DUE && queue->due++ == 0) {
        queue->offered = queue->kept;
    } else if (was == STATEC_WAS_KEPT && !is_deferred) {
        *load->migrated = true; /* which offers it again */
    }
    return statec_queue_add(queue, events, event_size, queue->count + 1U, why, NULL);
}

/* ---- Refusals ---- */

static bool is_former_key(const StatecSchema *schema, uint32_t key)
{
    const uint32_t *former = schema->former_keys;
    while (former != NULL && *former != 0 && *former != key) {
        former++;
    }
    return former != NULL && *former != 0;
}

StatecLoad statec_check_save(const StatecLoader *load, void *slots)
{
    const StatecSchema *schema = load->schema;
    const StatecRecord machine = load->machine;
    if (machine == no_machine) {
        *load->migrated = true;
        return STATEC_LOAD_EXACT;
    }
    const StatecRecord stamp = machine + RECORD_HEADER;
    if (*stamp != STATEC_BINARY64 || stamp[RECORD_HEADER] != sizeof schema->tick) {
        return STATEC_LOAD_CORRUPT;
    }
    const bool is_renamed = key_of(machine) != schema->key;
    if (is_renamed && !is_former_key(schema, key_of(machine))) {
        return STATEC_LOAD_OTHER_MACHINE;
    }
    if (is_renamed || key_of(stamp) != schema->fingerprint) {
        *load->migrated = true;
    }

    if (!statec_load_states(load, machine, slots)) {
        return STATEC_LOAD_LOST_STATE;
    }
    size_t depth = 0;
    for (StatecRecord at = statec_first(machine, STATEC_ENTRY); at; at = statec_following(at)) {
        if (statec_first(at, STATEC_STATE) == NULL || !statec_load_states(load, at, slots)) {
            return STATEC_LOAD_LOST_STATE;
        }
        depth++;
    }
    return depth <= schema->stack && events_fit(load) ? STATEC_LOAD_EXACT : STATEC_LOAD_NO_ROOM;
}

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
    if (saved != NULL && !is_group(saved) && kind_of(saved) <= STATEC_REAL) {
        elements->type = *saved;
        elements->at = read_size(saved + RECORD_HEADER, &elements->size);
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
    const unsigned char *tick = load->machine + 2 * RECORD_HEADER + 1;
    const unsigned char *own = load->schema->tick;
    if (time->exponent == NOT_FINITE ||
        (word_at(tick) == word_at(own) && word_at(tick + 4) == word_at(own + 4))) {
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

/* That a record is missing is no news: the fingerprint has told, or it is only written at times. */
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
            decode(&number, STATEC_UNSIGNED | (unsigned)(width - 1) << 3, bytes); /* every bit */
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
    if (saved == NULL || kind_of(saved) != STATEC_RAW) {
        return loaded(load, saved, false, false);
    }
    size_t size = 0;
    size_t saved_width = 0;
    const unsigned char *payload = read_size(saved + RECORD_HEADER, &size);
    const unsigned char *end = payload + size;
    const unsigned char *at = read_size(payload, &saved_width); /* an END stops it, at the latest */
    volatile unsigned char *to = (volatile unsigned char *)field;
    for (; saved_width == width && count > 0 && at < end && (size_t)(end - at) >= width; count--) {
        for (size_t i = 0; i < width; i++) {
            *to++ = *at++;
        }
    }
    return loaded(load, saved, count == 0, at < end);
}

/* The successor of the innermost state of a path: 0 for no state, and num_states if it is lost. */
static unsigned state_named(const StatecLoader *load, StatecRecord path)
{
    Walk walk;
    unsigned state = 0;
    begin_walk(&walk, load, path);
    while (walk_on(&walk) != NULL) {
        state = walk.level->state != 0 ? walk.level->state : load->schema->num_states;
    }
    return state;
}

bool statec_load_state_names(const StatecLoader *load, StatecRecord saved, volatile void *field,
                             uint32_t form)
{
    const unsigned other = load->schema->num_states;
    StatecRecord at = statec_first(saved, STATEC_GROUP);
    size_t stored = 0;
    for (size_t i = 0; i < STATEC_COUNT(form) && at != NULL; i++, at = statec_following(at)) {
        const unsigned state = key_of(at) != 0 ? state_named(load, at) : other;
        if (state != other || key_of(at) == 0) {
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
        const StatecEventInfo *info = event_named(schema, key_of(at));
        if (key_of(at) == 0 || (info != NULL && info->type < other)) {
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
