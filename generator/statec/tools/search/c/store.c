#include "store.h"

#include <stdlib.h>

#include "digest.h"

enum {
    BUCKETS_A_STATE = 2 /* so the table is at most half full */
};

static unsigned char *states;
static Origin *origins;
static uint32_t *buckets; /* a state's number plus one, or zero */
static uint32_t count, capacity;

static bool reserve(void)
{
    free(states);
    free(origins);
    free(buckets);
    states = calloc(capacity, search_problem.width);
    origins = calloc(capacity, sizeof *origins);
    buckets = calloc(capacity, BUCKETS_A_STATE * sizeof *buckets);
    return states && origins && buckets;
}

/* All the room is reserved at once. Systems hand over only the pages that get used. */
void search_store_open(void)
{
    const size_t each = search_problem.width + sizeof *origins + BUCKETS_A_STATE * sizeof *buckets;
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

/* The bucket that has the state, or else the empty one where it belongs. */
static inline uint32_t *bucket_for(const unsigned char *state)
{
    const size_t width = search_problem.width;
    const uint64_t size = (uint64_t)capacity * BUCKETS_A_STATE;
    uint64_t bucket = (digest_bytes(state, width) >> 32) * size >> 32;
    for (; buckets[bucket]; bucket = bucket + 1 < size ? bucket + 1 : 0) {
        if (memcmp(search_store_state(buckets[bucket] - 1), state, width) == 0) {
            break;
        }
    }
    return &buckets[bucket];
}

uint32_t search_store_add(const unsigned char *state, Origin origin)
{
    uint32_t *bucket = bucket_for(state);
    if (*bucket == 0 && count < capacity) {
        memcpy(states + count * search_problem.width, state, search_problem.width);
        origins[count] = origin;
        *bucket = ++count;
    }
    return *bucket ? *bucket - 1 : SEARCH_ABSENT;
}

uint32_t search_store_find(const unsigned char *state)
{
    const uint32_t bucket = *bucket_for(state);
    return bucket ? bucket - 1 : SEARCH_ABSENT;
}

uint32_t search_store_capacity(void)
{
    return capacity;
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
