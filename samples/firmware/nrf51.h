/* What this firmware uses of the nRF51822. A peripheral is an array of 32-bit registers. */
#ifndef NRF51_H
#define NRF51_H

#include <stdint.h>

#define CLOCK ((volatile uint32_t *)0x40000000U)
#define UART ((volatile uint32_t *)0x40002000U)
#define GPIOTE ((volatile uint32_t *)0x40006000U)
#define TIMER0 ((volatile uint32_t *)0x40008000U)
#define TIMER1 ((volatile uint32_t *)0x40009000U)
#define GPIO ((volatile uint32_t *)0x50000000U)
#define NVIC ((volatile uint32_t *)0xE000E000U)

/* Registers, from their offsets in bytes. */
enum {
    CLOCK_START_CRYSTAL = 0x000 / 4,
    CLOCK_CRYSTAL_STARTED = 0x100 / 4,

    UART_STARTTX = 0x008 / 4,
    UART_TXDRDY = 0x11C / 4,
    UART_ENABLE = 0x500 / 4,
    UART_PSELTXD = 0x50C / 4,
    UART_TXD = 0x51C / 4,
    UART_BAUDRATE = 0x524 / 4,

    GPIOTE_IN = 0x100 / 4,
    GPIOTE_INTENSET = 0x304 / 4,
    GPIOTE_CONFIG = 0x510 / 4,

    TIMER_START = 0x000 / 4,
    TIMER_CAPTURE = 0x040 / 4, /* one for each channel, as are COMPARE and CC */
    TIMER_COMPARE = 0x140 / 4,
    TIMER_INTENSET = 0x304 / 4,
    TIMER_BITMODE = 0x508 / 4,
    TIMER_PRESCALER = 0x510 / 4,
    TIMER_CC = 0x540 / 4,

    GPIO_OUTSET = 0x508 / 4,
    GPIO_IN = 0x510 / 4,
    GPIO_DIRSET = 0x518 / 4,
    GPIO_PIN_CNF = 0x700 / 4, /* one for each pin */

    NVIC_ENABLE = 0x100 / 4,
    NVIC_SET_PENDING = 0x200 / 4,
    NVIC_PRIORITY = 0x400 / 4 /* a byte for each interrupt */
};

enum {
    IRQ_GPIOTE = 6,
    IRQ_TIMER0 = 8,
    IRQ_TIMER1 = 9
};

#define PIN_PULL_DOWN (1U << 2)
#define PIN_PULL_UP (3U << 2)

/* How a micro:bit v1 is wired. */
#define BUTTON_PIN 17U /* button A, which shorts it to ground */
#define UART_TX_PIN 24U

/* Counts microseconds in 32 bits, and interrupts when it reaches channel 0, first set to
 * `alarm_us`. */
static inline void timer_start(volatile uint32_t *timer, unsigned irq, uint32_t alarm_us)
{
    timer[TIMER_BITMODE] = 3;
    timer[TIMER_PRESCALER] = 4;
    timer[TIMER_CC] = alarm_us;
    timer[TIMER_INTENSET] = 1U << 16;
    timer[TIMER_START] = 1;
    NVIC[NVIC_ENABLE] = 1U << irq;
}

/* Reading back makes sure that the write lands before the handler returns. */
static inline void clear_event(volatile uint32_t *event)
{
    *event = 0;
    (void)*event;
}

static inline void mask_interrupts(void)
{
    __asm__ volatile("cpsid i" : : : "memory");
}

static inline void unmask_interrupts(void)
{
    __asm__ volatile("cpsie i\n\tisb" : : : "memory");
}

/* Returns once an interrupt is pending, even a masked one. */
static inline void wait_for_interrupt(void)
{
    __asm__ volatile("dsb\n\twfi" : : : "memory");
}

#endif
