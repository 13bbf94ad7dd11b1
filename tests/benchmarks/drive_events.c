/* Feeds one machine uniform random events, and prints a checksum of its work and its size. */
#include <stdio.h>

#include "counters.h"
#include "subject.h"

enum {
    EVENT_COUNT = 200000
};

Counters counters;

int main(void)
{
    static Subject subject;
    uint32_t random = 1;
    uint32_t checksum = 0;

    SUBJECT_START(&subject);
    for (int i = 0; i < EVENT_COUNT; i++) {
        SubjectEvent event;
        random = random * 1664525U + 1013904223U;
        event.type = (int)((random >> 16U) % EVENT_TYPES);
        checksum = checksum * 31U + SUBJECT_DISPATCH(&subject, &event);
    }

    checksum = checksum * 31U + counters.transitions;
    for (int i = 0; i < COUNTED_STATES; i++) {
        checksum = (checksum * 31U + counters.of[i].entries) * 31U + counters.of[i].exits;
    }
    printf("checksum %lu\ncalls %d\nbytes %lu\n", (unsigned long)checksum, EVENT_COUNT,
           (unsigned long)SUBJECT_SIZE);
    return 0;
}
