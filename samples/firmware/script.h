/* What the finger does to the button under QEMU. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include <stdint.h>

/* An odd number of edges leaves the contact the other way. */
typedef struct {
    uint32_t start_ms;
    uint16_t edges;
    uint16_t apart_us; /* if 0, the main loop cannot run between them */
} Burst;

/* In order of time. A burst of no edges ends the run. */
extern const Burst script[];

#endif
