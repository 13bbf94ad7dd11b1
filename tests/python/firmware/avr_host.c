/* Plays a round of Dodge's flow and prints it: on AVR to the UART, elsewhere to standard output. */
#ifndef STATEC_TRACE
#define STATEC_TRACE
#endif
#include <stdio.h>

#include "dodge.h"

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

static int put_byte(char byte, FILE *stream)
{
    (void)stream;
    while ((UCSR0A & (1 << UDRE0)) == 0) {
    }
    UDR0 = (uint8_t)byte;
    return 0;
}

static FILE uart = FDEV_SETUP_STREAM(put_byte, NULL, _FDEV_SETUP_WRITE);
#endif

#if defined(__AVR__) && defined(STATEC_PROGMEM_NAMES)
#define PUT_NAME puts_P
#else
#define PUT_NAME puts
#endif

void dodge_host_new_world(Dodge *self)
{
    (void)dodge_on_pause(self); /* it waits in the queue */
}

void dodge_host_advance_world(Dodge *self, uint32_t ms)
{
    self->input.survived += ms;
}

int main(void)
{
#ifdef __AVR__
    UCSR0B = 1 << TXEN0;
    stdout = &uart;
#endif
    static Dodge dodge;
    statec_set_trace_handler(statec_trace_print, stdout);
    dodge_init(&dodge);
    dodge_start(&dodge);
    (void)dodge_on_confirm(&dodge);
    (void)dodge_on_confirm(&dodge);
    dodge_update(&dodge, 100000UL); /* past 16 bits */
    (void)dodge_on_hit(&dodge, DODGE_FULL_HEALTH);
    (void)dodge_on_close(&dodge);
    (void)printf("best %lu\n", (unsigned long)dodge.data.best);
    (void)PUT_NAME(dodge_state_name(dodge_state(&dodge)));
    (void)PUT_NAME(dodge_event_name(DODGE_EVENT_FOCUS_LOST));
    (void)PUT_NAME(statec_fault_name(STATEC_FAULT_LIVELOCK));
#ifdef __AVR__
    cli();
    sleep_mode(); /* with interrupts off, this ends the simulation */
#endif
    return 0;
}
