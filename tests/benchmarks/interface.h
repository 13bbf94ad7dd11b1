/* What the drivers call. It has the shape of statec's interface, so that all pay the same for it.
 */
#ifndef INTERFACE_H
#define INTERFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Machine Machine;

typedef struct {
    int type;
} Event;

void machine_start(Machine *self);
bool machine_dispatch(Machine *self, const Event *event);

#ifdef __cplusplus
}
#endif

#endif
