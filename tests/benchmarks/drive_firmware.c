/* The least firmware that keeps a machine's start and dispatch from being optimised away. */
#include "counters.h"
#include "subject.h"

__attribute__((used)) Counters counters;
__attribute__((used)) Subject subject;
volatile unsigned char input;

void reset(void);

void reset(void)
{
    SUBJECT_START(&subject);
    for (;;) {
        SubjectEvent event;
        event.type = input;
        input = SUBJECT_DISPATCH(&subject, &event);
        __asm__ __volatile__("" ::: "memory"); /* or nothing would ever see the counters */
    }
}
