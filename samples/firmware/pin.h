/* The button's pin. Its interrupt notes each edge, with the time, in a ring. */
#ifndef PIN_H
#define PIN_H

#include "button.h"

typedef struct {
    uint32_t time;
    ButtonEvent event;
} Edge;

void pin_start(void);

/* Takes the oldest edge, or returns false if there is none. */
bool pin_take_edge(Edge *edge);

/* How many edges found the ring full. */
uint32_t pin_dropped_edges(void);

#endif
