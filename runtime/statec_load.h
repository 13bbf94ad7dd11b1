/* The statec runtime: what the files statec_load*.c share. Nothing else includes it.

   statec_open_save checks the bounds of every record once, so nothing after it does. The content is
   not checked: a record of any kind may stand anywhere, and hold anything. */
#ifndef STATEC_LOAD_INTERNAL_H
#define STATEC_LOAD_INTERNAL_H

#include "statec_save.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    STATEC_RECORD_HEADER = 5 /* the type and the key */
};

/* Four bytes, low byte first. */
uint32_t statec_word_at(const unsigned char *bytes);
/* Returns the byte after the size. */
const unsigned char *statec_read_size(const unsigned char *at, size_t *size);
/* Returns the byte after a record. If `last` is given, it must be an END, and the result is NULL
   for a record that reaches past it. */
StatecRecord statec_skip(StatecRecord at, const unsigned char *last);

static inline uint32_t statec_key_of(StatecRecord record)
{
    return statec_word_at(record + 1);
}

static inline unsigned statec_kind_of(StatecRecord record)
{
    return *record & STATEC_KIND;
}

static inline bool statec_is_group(StatecRecord record)
{
    return record != NULL && statec_kind_of(record) <= STATEC_GROUP;
}

/* The successor of the innermost state of a path: 0 for no state, and num_states if it is lost. */
unsigned statec_state_named(const StatecLoader *load, StatecRecord path);
/* The event with this name or former name, or NULL. */
const StatecEventInfo *statec_event_named(const StatecSchema *schema, uint32_t key);

#ifdef __cplusplus
}
#endif

#endif
