/* A millisecond clock with no periodic tick, and sleep. */
#ifndef CLOCK_H
#define CLOCK_H

#include <stdint.h>

void clock_start(void);

/* The milliseconds since the start, which wrap after 49 days. Call it from the pin's handler or
   with interrupts masked. */
uint32_t clock_now(void);

/* Sleeps until `ms` after the past time `since`, or less if an interrupt is or becomes pending.
   Call it with interrupts masked. */
void clock_sleep(uint32_t since, uint32_t ms);

uint32_t clock_wake_ups(void);

#endif
