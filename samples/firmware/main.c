/* Reports the gestures of a micro:bit's button A over the UART, and sleeps in between. */
#include "button.h"
#include "clock.h"
#include "nrf51.h"
#include "pin.h"
#include "uart.h"

static Button button;
static uint32_t button_time; /* how far the machine has run, by clock_now */

static void report(const char *gesture)
{
    mask_interrupts();
    const uint32_t now = clock_now();
    unmask_interrupts();
    uart_report(now, gesture);
}

void button_host_click(Button *self)
{
    (void)self;
    report(" ms: click");
}

void button_host_double_press(Button *self)
{
    (void)self;
    report(" ms: double press");
}

void button_host_long_press(Button *self)
{
    (void)self;
    report(" ms: long press");
}

/* A frame ends where a timer is due, so the next state's timer starts on time even if the loop is
   running late. */
static void run_until(uint32_t time)
{
    while (button_time != time) {
        const uint32_t left = time - button_time;
        const uint32_t due = button_next_due(&button);
        const uint32_t dt = due < left ? due : left;
        button_update(&button, dt);
        button_time += dt;
    }
}

/* Takes an edge; or sleeps, and returns false with only the time of waking in *edge.
   With interrupts masked, none can slip in between the look at the ring and the sleep: it stays
   pending, which ends the sleep, and its edge is stamped no earlier than the time read here. */
static bool take_edge_or_sleep(Edge *edge)
{
    mask_interrupts();
    const bool taken = pin_take_edge(edge);
    if (!taken) {
        clock_sleep(button_time, button_next_due(&button));
        edge->time = clock_now();
    }
    unmask_interrupts();
    return taken;
}

int main(void)
{
    clock_start();
    uart_start();
    pin_start();
    button_init(&button);
    button_start(&button);

    for (;;) {
        Edge edge;
        const bool taken = take_edge_or_sleep(&edge);
        /* Update first: the time before an edge must not count against a timer that it starts. */
        run_until(edge.time);
        if (taken) {
            button_dispatch(&button, &edge.event);
        }
    }
}
