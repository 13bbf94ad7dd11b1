/* The states found so far, in the order found. They are compared byte by byte, never by hash alone.
 */
#ifndef SEARCH_STORE_H
#define SEARCH_STORE_H

#include "problem.h"

/* One step: from a state, the nth way to do an action. */
typedef struct {
    uint32_t from, action;
    uint64_t way;
} Origin;

void search_store_open(void);
/* Returns its number, or SEARCH_ABSENT if the state is new and there is no room for it. */
uint32_t search_store_add(const unsigned char *state, Origin origin);
/* Returns its number, or SEARCH_ABSENT. */
uint32_t search_store_find(const unsigned char *state);
uint32_t search_store_capacity(void);
uint32_t search_store_count(void);
const unsigned char *search_store_state(uint32_t number);
Origin search_store_origin(uint32_t number);

#endif
