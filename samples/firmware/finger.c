/* Plays the script in QEMU, whose micro:bit has no buttons and no GPIOTE. On a timer of its own, it
 * moves the pin by its pull resistor and raises the GPIOTE's interrupt. The rest of the firmware
 * knows nothing of it. */
#include "clock.h"
#include "emulator.h"
#include "nrf51.h"
#include "pin.h"
#include "script.h"
#include "startup.h"
#include "uart.h"

static const Burst *burst = script;
static unsigned edges_done; /* of this burst */
static uint32_t all_edges;

/* Edges fall in the middle of a millisecond, so that a handler's delay does not change their time.
 */
static uint32_t next_edge_us(void)
{
    return burst->start_ms * 1000U + 500U + edges_done * burst->apart_us;
}

static void flip_contact(void)
{
    GPIO[GPIO_PIN_CNF + BUTTON_PIN] ^= PIN_PULL_UP ^ PIN_PULL_DOWN;
    NVIC[NVIC_SET_PENDING] = 1U << IRQ_GPIOTE;
    unmask_interrupts(); /* for its barrier: the pin's handler runs here */
    edges_done++;
    all_edges++;
}

static void finish(void)
{
    uart_report(all_edges, " edges");
    uart_report(pin_dropped_edges(), " dropped");
    uart_report(clock_wake_ups(), " wake-ups");
    emulator_exit(true);
}

void on_timer1(void)
{
    if (burst->edges == 0) {
        finish();
    }
    do {
        flip_contact();
    } while (burst->apart_us == 0 && edges_done < burst->edges);
    if (edges_done == burst->edges) {
        burst++;
        edges_done = 0;
    }
    TIMER1[TIMER_CC] = next_edge_us();
    clear_event(&TIMER1[TIMER_COMPARE]); /* last: QEMU sets it again while the count equals CC */
}

__attribute__((constructor)) static void start_script(void)
{
    NVIC[NVIC_PRIORITY + IRQ_TIMER1 / 4] = 0xC0U << IRQ_TIMER1 % 4 * 8; /* below the pin's */
    timer_start(TIMER1, IRQ_TIMER1, next_edge_us()); /* the real TIMER1 has only 16 bits */
}
