/* The statec runtime: saves, for machines with `save: true`. statec_save.c writes them, and
   the files statec_load*.c read them. docs/save-format.md describes the bytes. */
#ifndef STATEC_SAVE_H
#define STATEC_SAVE_H

#include "statec.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Part 1: for hosts ==== */

/* What NAME_load returns. After any but the first two, the machine is as it was. */
typedef enum {
    STATEC_LOAD_EXACT,         /* it goes on exactly as the saved one would */
    STATEC_LOAD_MIGRATED,      /* the spec has changed, and all found a place */
    STATEC_LOAD_CORRUPT,       /* cut short, damaged, blank, or no save */
    STATEC_LOAD_OTHER_MACHINE, /* another machine wrote it */
    STATEC_LOAD_LOST_STATE,    /* a state has no successor, or they cannot be active together */
    STATEC_LOAD_NO_ROOM        /* the stack or the queue has shrunk below what the save holds */
} StatecLoad;

static inline bool statec_loaded(StatecLoad result)
{
    return result == STATEC_LOAD_EXACT || result == STATEC_LOAD_MIGRATED;
}

const char *statec_load_name(StatecLoad result);

/* ==== Part 2: for generated code. A host needs none of it. ==== */

/* ---- The format ---- */

#define STATEC_SAVE_MAGIC 0x01435389UL /* the bytes 89 'S' 'C', and the version */
#define STATEC_SAVE_HEADER 8U          /* the magic and the length */
#define STATEC_SAVE_CHECKSUM 4U

/* The first byte of a record. Its low three bits are the kind. */
#define STATEC_KIND 0x07U
#define STATEC_END 0x00U
#define STATEC_STATE 0x01U
#define STATEC_GROUP 0x02U
#define STATEC_UNSIGNED 0x03U
#define STATEC_SIGNED 0x04U
#define STATEC_REAL 0x05U
#define STATEC_RAW 0x06U

/* The next three hold a number's width less one, tell groups apart, or describe a state. */
#define STATEC_WIDTH(bits) ((size_t)((bits) >> 3 & 7U) + 1U)
#define STATEC_BINARY64 (STATEC_REAL | 7U << 3)
#define STATEC_MACHINE (STATEC_GROUP | 0x08U)
#define STATEC_ENTRY (STATEC_GROUP | 0x10U)
#define STATEC_HISTORY (STATEC_GROUP | 0x18U)
#define STATEC_EVENT (STATEC_GROUP | 0x20U)
#define STATEC_FINAL 0x08U
#define STATEC_STEP 0x10U /* an unnamed step of a sequence */

/* The top two are marks. */
#define STATEC_MARKS 0xC0U
#define STATEC_SPENT 0x40U   /* a timer that has fired or timed out */
#define STATEC_OVERDUE 0x80U /* a timer that fell due in an earlier frame */
#define STATEC_HELD 0x40U    /* a suspended state; or the owner of a history, and all inside it */
#define STATEC_RESTED 0x40U  /* a child whose `done` has been raised */
#define STATEC_WAS_RAISED 0x00U
#define STATEC_WAS_KEPT 0x40U
#define STATEC_WAS_DUE 0x80U
#define STATEC_WAS_SENT 0xC0U

uint32_t statec_crc32(const unsigned char *bytes, size_t size);

/* ---- What the runtime knows of a machine ---- */

#define STATEC_REGIONS 0x01U
#define STATEC_SUSPENDABLE 0x02U

typedef struct {
    uint32_t key;
    uint16_t parent;
    uint16_t initial; /* where default entry leads, or 0 for a leaf */
    uint16_t slot;
    uint8_t flags; /* the two above, STATEC_FINAL and STATEC_STEP */
} StatecStateInfo;

#define STATEC_PUBLIC 0x01U
#define STATEC_SIGNAL 0x02U  /* a `done` or a `changed`, which has a spare place in the queue */
#define STATEC_UNSAVED 0x04U /* it carries a pointer */

typedef struct {
    uint32_t key;
    uint16_t type;
    uint8_t flags;
} StatecEventInfo;

typedef struct {
    uint32_t key;
    uint32_t fingerprint;
    unsigned char tick[8]; /* in seconds, as a little-endian binary64 */
    unsigned char rate[8]; /* one over that */
    const StatecStateInfo *states;
    const StatecEventInfo *events; /* by type, and then their former names */
    const uint32_t *step_words;    /* by state: a step's key without its sequence's shape */
    const uint32_t *former_keys;   /* of the machine; ends with 0 */
    /* For each rule of `migrate`: how many words, the successor, and the words from the innermost
       out. Ends with 0. */
    const uint32_t *successors;
    uint16_t num_states, num_slots, num_events;
    uint8_t state_size, stack, queue;
} StatecSchema;

/* `slots` holds innermost states, each in `state_size` bytes. */
static inline unsigned statec_slot(const StatecSchema *schema, const void *slots, unsigned index)
{
    return schema->state_size == 1 ? (unsigned)((const uint8_t *)slots)[index]
                                   : (unsigned)((const uint16_t *)slots)[index];
}

/* The first state after this one that is in a slot or around one, or 0. */
unsigned statec_next_state(const StatecSchema *schema, const void *slots, unsigned count,
                           unsigned state);

/* ---- A field's type ---- */

#define STATEC_C_BOOL 0U
#define STATEC_C_CHAR 1U
#define STATEC_C_UNSIGNED 2U
#define STATEC_C_SIGNED 3U
#define STATEC_C_FLOAT 4U
#define STATEC_C_DOUBLE 5U

/* Two arguments: where the field is, and its form, which is its type, width and length. */
#define STATEC_SCALAR(type, field) &(field), STATEC_FORM(type, sizeof(field), 1U)
#define STATEC_ARRAY(type, field) (field), STATEC_FORM(type, sizeof *(field), STATEC_LENGTH(field))
#define STATEC_FORM(type, width, count)                                                            \
    ((uint32_t)((type) | ((width)-1U) << 3) | (uint32_t)((count)-1U) << 6)
#define STATEC_COUNT(form) ((size_t)((form) >> 6) + 1U)

/* Where a number keeps the byte of this weight. */
static inline size_t statec_byte_place(size_t weight, size_t width)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1 ? weight : width - 1 - weight;
}

/* ---- Writing ---- */

typedef struct {
    unsigned char *bytes;
    size_t room, size; /* `size` counts on past `room` */
    const StatecSchema *schema;
    unsigned held;  /* states from this one on are marked, unless it is 0 */
    unsigned marks; /* for the next record */
    bool failed;
} StatecWriter;

/* A machine is written twice, first only to measure it, so that a failure changes no byte. */
void statec_save_measure(StatecWriter *out);
bool statec_save_begin(StatecWriter *out, void *buffer, size_t size);
size_t statec_save_end(StatecWriter *out);

/* Each of these opens a record, which takes what follows until statec_save_close. */
void statec_save_open(StatecWriter *out, unsigned type, uint32_t key);
void statec_save_machine(StatecWriter *out, const StatecSchema *schema, bool busy);
void statec_save_entry(StatecWriter *out, unsigned suspended);
void statec_save_event(StatecWriter *out, const StatecQueue *queue, unsigned index, unsigned type);
void statec_save_close(StatecWriter *out);

/* Marks the next record. */
static inline void statec_save_mark(StatecWriter *out, unsigned mark, bool applies)
{
    out->marks |= applies ? mark : 0U;
}

/* Opens the record of the state that follows this one, and returns it, or 0 after the last. */
unsigned statec_save_state(StatecWriter *out, const void *slots, unsigned count, unsigned state);
/* For states that have nothing of their own to save. */
void statec_save_states(StatecWriter *out, const void *slots, unsigned count);
void statec_save_history(StatecWriter *out, unsigned owner, const void *slots, unsigned count,
                         bool deep);

void statec_save_numbers(StatecWriter *out, uint32_t key, const volatile void *field,
                         uint32_t form);
void statec_save_raw(StatecWriter *out, uint32_t key, const volatile void *field, size_t width,
                     size_t count);
/* For fields of the machine's own enums. */
void statec_save_state_names(StatecWriter *out, uint32_t key, const volatile void *field,
                             uint32_t form);
void statec_save_event_names(StatecWriter *out, uint32_t key, const volatile void *field,
                             uint32_t form);

/* ---- Reading ---- */

/* A record in a save that has been found sound. NULL is one that the save lacks. */
typedef const unsigned char *StatecRecord;

/* A machine and its children all finish one stage before the next. Only the first can refuse. */
typedef enum {
    STATEC_CHECK,
    STATEC_RESTORE,
    STATEC_RESUME,
    STATEC_FINISH
} StatecStage;

typedef struct {
    const StatecSchema *schema;
    StatecRecord machine;
    bool *migrated;
} StatecLoader;

/* The machine's record, or NULL unless the length, the checksum and every record are sound. */
StatecRecord statec_open_save(const void *buffer, size_t size);
/* STATEC_LOAD_EXACT unless the save is refused. `slots` is room to work in. */
StatecLoad statec_check_save(const StatecLoader *load, void *slots);

/* These look only at the records directly inside. */
StatecRecord statec_find(StatecRecord group, uint32_t key);
StatecRecord statec_first(StatecRecord group, unsigned type);
StatecRecord statec_following(StatecRecord record); /* the next of the same type */
unsigned statec_count(StatecRecord group, unsigned type);

/* One of the `count` rows of an array of arrays. Notes a migration if the save has another count.
 */
StatecRecord statec_find_row(const StatecLoader *load, StatecRecord rows, size_t index,
                             size_t count);
/* A child's machine record. If there is none, one that gives the child its initial values. */
StatecRecord statec_child(StatecRecord group);
/* `tree` is a record that holds states: the machine's, a stack entry's or a history's. */
StatecRecord statec_find_state(const StatecLoader *load, StatecRecord tree, unsigned state);
/* The first record with this key, in the tree itself or in any of its states. */
StatecRecord statec_find_in_states(const StatecLoader *load, StatecRecord tree, uint32_t key);
/* For a field that `migrate` has moved: looks in the saved state whose name has the key `word`. An
   active one comes first, then the topmost suspended one. */
StatecRecord statec_find_moved(const StatecLoader *load, uint32_t word, uint32_t key);
bool statec_was_running(const StatecLoader *load);
/* Is this final state the successor of one that was not final? */
bool statec_became_final(const StatecLoader *load, unsigned state);

static inline StatecRecord statec_either(StatecRecord first, StatecRecord second)
{
    return first != NULL ? first : second;
}

static inline bool statec_is_marked(StatecRecord record, unsigned mark)
{
    return record != NULL && (*record & mark) != 0;
}

/* Puts the successors of the tree's leaves in `slots`. False if one is lost, or if they clash. */
bool statec_load_states(const StatecLoader *load, StatecRecord tree, void *slots);
/* Puts a covered leaf in `slots`, and returns the outermost suspended state, or 0. */
unsigned statec_load_entry(const StatecLoader *load, StatecRecord entry, unsigned active,
                           void *slots);
/* Puts remembered leaves in `slots`, and returns their history's parent, or 0 to forget them. */
unsigned statec_load_history(const StatecLoader *load, StatecRecord history, void *slots);

/* NULL for an event that is to be forgotten. */
const StatecEventInfo *statec_event_info(const StatecLoader *load, StatecRecord event);
/* Returns a zeroed place for it in the queue. */
void *statec_load_event(const StatecLoader *load, StatecRecord event, bool is_deferred,
                        StatecQueue *queue, void *events, size_t event_size);

/* Each stores the elements that the record has and that fit, and returns true if that was all. */
bool statec_load_integers(const StatecLoader *load, StatecRecord saved, volatile void *field,
                          uint32_t form);
bool statec_load_reals(const StatecLoader *load, StatecRecord saved, volatile void *field,
                       uint32_t form);
bool statec_load_raw(const StatecLoader *load, StatecRecord saved, volatile void *field,
                     size_t width, size_t count);
bool statec_load_state_names(const StatecLoader *load, StatecRecord saved, volatile void *field,
                             uint32_t form);
bool statec_load_event_names(const StatecLoader *load, StatecRecord saved, volatile void *field,
                             uint32_t form);

/* The same for a time, which they convert from the saved clock. */
bool statec_load_ticks(const StatecLoader *load, StatecRecord saved, uint32_t *ticks);
/* A named timer that the save lacks is stopped. */
void statec_load_tick_timer(const StatecLoader *load, StatecRecord saved, StatecTickTimer *timer,
                            bool in_frames);
#ifndef STATEC_NO_FLOAT
bool statec_load_seconds(const StatecLoader *load, StatecRecord saved, float *seconds);
void statec_load_timer(const StatecLoader *load, StatecRecord saved, StatecTimer *timer);
#endif

#ifdef __cplusplus
}
#endif

#endif
