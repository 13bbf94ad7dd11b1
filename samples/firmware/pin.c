#include "pin.h"

#include "clock.h"
#include "nrf51.h"
#include "startup.h"

#define GPIOTE_EVENT_MODE 1U
#define GPIOTE_BOTH_EDGES (3U << 16)

static Edge edges[16];
static StatecRing ring;
static volatile uint32_t dropped;
static volatile bool level_unknown;

void pin_start(void)
{
    statec_ring_init(&ring, edges, sizeof *edges, sizeof edges / sizeof *edges);
    level_unknown = true; /* the button may be held at reset */
    GPIO[GPIO_PIN_CNF + BUTTON_PIN] = PIN_PULL_UP;
    GPIOTE[GPIOTE_CONFIG] = GPIOTE_EVENT_MODE | BUTTON_PIN << 8 | GPIOTE_BOTH_EDGES;
    GPIOTE[GPIOTE_INTENSET] = 1;
    NVIC[NVIC_ENABLE] = 1U << IRQ_GPIOTE;
}

void on_gpiote(void)
{
    clear_event(&GPIOTE[GPIOTE_IN]); /* first, so that an edge after the reading interrupts again */
    const bool closed = !(GPIO[GPIO_IN] & 1U << BUTTON_PIN);
    const Edge edge = {clock_now(), {.type = BUTTON_EVENT_EDGE, .args.edge.closed = closed}};
    level_unknown = !statec_ring_push(&ring, &edge);
    dropped += level_unknown;
}

bool pin_take_edge(Edge *edge)
{
    if (statec_ring_pop(&ring, edge)) {
        return true;
    }
    /* Losing the last edge would leave the button stuck. The handler, which is the ring's only
       producer, reads the pin again. */
    if (level_unknown) {
        NVIC[NVIC_SET_PENDING] = 1U << IRQ_GPIOTE;
    }
    return false;
}

uint32_t pin_dropped_edges(void)
{
    return dropped;
}
