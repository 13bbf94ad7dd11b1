/* The statec runtime: whether a save can be loaded, and the events that wait in it. */
#include "statec_load.h"

/* Stands for a child that the save lacks. */
static const unsigned char no_machine[STATEC_RECORD_HEADER + 1] = {STATEC_MACHINE};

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

StatecRecord statec_child(StatecRecord group)
{
    return statec_either(statec_first(group, STATEC_MACHINE), no_machine);
}

/* ---- Events that wait ---- */

const StatecEventInfo *statec_event_named(const StatecSchema *schema, uint32_t key)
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
    const StatecEventInfo *info = statec_event_named(load->schema, statec_key_of(event));
    const bool is_forgotten = info == NULL || (info->flags & STATEC_UNSAVED);
    if (is_forgotten || info != &load->schema->events[info->type]) {
        *load->migrated = true;
    }
    return is_forgotten ? NULL : info;
}

/* The queue has a spare place for one of each `done` and `changed`, so the first is not counted. */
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
        *load->migrated = true; /* a migration offers it again */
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
    const StatecRecord clock = machine + STATEC_RECORD_HEADER; /* its key is the fingerprint */
    if (*clock != STATEC_BINARY64 || clock[STATEC_RECORD_HEADER] != sizeof schema->tick) {
        return STATEC_LOAD_CORRUPT;
    }
    const bool is_renamed = statec_key_of(machine) != schema->key;
    if (is_renamed && !is_former_key(schema, statec_key_of(machine))) {
        return STATEC_LOAD_OTHER_MACHINE;
    }
    if (is_renamed || statec_key_of(clock) != schema->fingerprint) {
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
