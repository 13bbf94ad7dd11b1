#include "store.h"

#include <stdlib.h>

#include "digest.h"

enum {
    SLOTS_A_STATE = 2 /* so the table is at most half full */
};

static unsigned char *states;
static Origin *origins;
static uint32_t *slots; /* a state's number plus one, or zero */
static uint32_t count, capacity;

static bool reserve(void)
{
    free(states);
    free(origins);
    free(slots);
    states = calloc(capacity, search_problem.width);
    origins = calloc(capacity, sizeof *origins);
    slots = calloc(capacity, SLOTS_A_STATE * sizeof *slots);
    return states && origins && slots;
}

/* All the room is reserved at once. Systems hand over only the pages that get used. */
void search_store_open(void)
{
    const size_t each = search_problem.width + sizeof *origins + SLOTS_A_STATE * sizeof *slots;
    const uint64_t fit = search_problem.max_bytes / each;
    capacity = (uint32_t)(fit < search_problem.max_states ? fit : search_problem.max_states);
    capacity += capacity == 0;
    while (!reserve()) {
        capacity /= 2;
        if (capacity == 0) {
            abort();
        }
    }
}

bool search_store_add(const unsigned char *state, Origin origin)
{
    const size_t width = search_problem.width;
    const uint64_t size = (uint64_t)capacity * SLOTS_A_STATE;
    uint64_t slot = (digest_bytes(state, width) >> 32) * size >> 32;
    for (; slots[slot]; slot = slot + 1 < size ? slot + 1 : 0) {
        if (memcmp(search_store_state(slots[slot] - 1), state, width) == 0) {
            return true;
        }
    }
    if (count == capacity) {
        return false;
    }
    memcpy(states + count * width, state, width);
    origins[count] = origin;
    slots[slot] = ++count;
    return true;
}

uint32_t search_store_count(void)
{
    return count;
}

const unsigned char *search_store_state(uint32_t number)
{
    return states + number * search_problem.width;
}

Origin search_store_origin(uint32_t number)
{
    return origins[number];
}
