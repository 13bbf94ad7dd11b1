/* The statec runtime: finding the successors of saved states, and making them active. */
#include "statec_load.h"

enum {
    MAX_DEPTH = 34 /* of states; no spec nests so deep */
};

/* ---- A saved state's successor ---- */

typedef struct {
    StatecRecord record;
    uint16_t state; /* its successor, or 0 */
    bool takes_all; /* `migrate` maps it to a leaf, so all inside it go there too */
} Level;

/* Visits the states of a tree, each before those inside it. */
typedef struct {
    const StatecSchema *schema;
    StatecRecord next;
    Level *level;
    Level path[MAX_DEPTH + 1]; /* the first stands for the machine */
} Walk;

/* The key of a state's name, as `migrate` spells it. An unnamed step's own key also covers the
   shape of its sequence, so its first record has this one. */
static uint32_t word_of(StatecRecord state)
{
    const bool has_word =
        (*state & STATEC_STEP) && statec_kind_of(state + STATEC_RECORD_HEADER) != STATEC_END;
    return statec_key_of(has_word ? state + STATEC_RECORD_HEADER : state);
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
    const uint32_t key = statec_key_of(found->record);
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
        while (around != 0 && level > walk->path &&
               states[around].key == statec_key_of(level->record)) {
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
    walk->next = tree + STATEC_RECORD_HEADER;
    walk->level = walk->path;
    walk->level->state = 0;
    walk->level->takes_all = false;
}

/* Returns the next state's record, or NULL. */
static StatecRecord walk_next(Walk *walk)
{
    for (;;) {
        const StatecRecord at = walk->next;
        if (statec_kind_of(at) == STATEC_STATE && walk->level < &walk->path[MAX_DEPTH]) {
            walk->next = at + STATEC_RECORD_HEADER;
            (++walk->level)->record = at;
            find_successor(walk);
            return at;
        }
        if (statec_kind_of(at) != STATEC_END) {
            walk->next = statec_skip(at, NULL);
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
        record = walk_next(&walk);
    } while (record != NULL && walk.level->state != state);
    return record;
}

StatecRecord statec_find_in_states(const StatecLoader *load, StatecRecord tree, uint32_t key)
{
    Walk walk;
    StatecRecord found = NULL;
    begin_walk(&walk, load, tree);
    for (StatecRecord at = tree; at != NULL && found == NULL; at = walk_next(&walk)) {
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
    for (StatecRecord at = walk_next(&walk); at != NULL && found == NULL; at = walk_next(&walk)) {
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

unsigned statec_state_named(const StatecLoader *load, StatecRecord path)
{
    Walk walk;
    unsigned state = 0;
    begin_walk(&walk, load, path);
    while (walk_next(&walk) != NULL) {
        state = walk.level->state != 0 ? walk.level->state : load->schema->num_states;
    }
    return state;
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

/* Adds a state and its ancestors. Returns false if a slot holds a state that excludes one. */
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
    for (StatecRecord at = walk_next(&walk); at != NULL; at = walk_next(&walk)) {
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
        /* A parent that the save lacks is suspended with its children, unless it is active. */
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
    for (StatecRecord at = walk_next(&walk); at != NULL; at = walk_next(&walk)) {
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
