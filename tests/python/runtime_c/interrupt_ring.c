/* A Cortex-M0 image in which the SysTick interrupt sends numbers to the main loop through a ring.
 */
#include "statec.h"

#define SYSTICK ((volatile uint32_t *)0xE000E010U)
#define MESSAGES 5000U

typedef struct {
    uint32_t number;
    uint32_t inverse;
} Message;

static Message items[7];
static StatecRing ring;
static uint32_t sent;

static void on_tick(void)
{
    for (unsigned burst = 0; burst < 5; burst++) {
        const Message message = {sent, ~sent};
        sent += statec_ring_push(&ring, &message);
    }
}

/* Ends the emulator by semihosting. */
static void finish(bool passed)
{
    register uint32_t call __asm__("r0") = 0x18;
    register uint32_t reason __asm__("r1") = passed ? 0x20026U : 0x20023U;
    __asm__ volatile("bkpt 0xAB" : : "r"(call), "r"(reason));
}

static void on_crash(void)
{
    finish(false);
}

void on_reset(void)
{
    sent = 0;
    statec_ring_init(&ring, items, sizeof *items, sizeof items / sizeof *items);
    SYSTICK[1] = 211;
    SYSTICK[0] = 7;

    bool passed = true;
    for (uint32_t number = 0; number < MESSAGES; number++) {
        Message message;
        while (!statec_ring_pop(&ring, &message)) {
        }
        passed = passed && message.number == number && message.inverse == ~number;
    }
    finish(passed);
}

__attribute__((section(".vectors"), used)) static void (*const vectors[16])(void) = {
    [0] = (void (*)(void))0x20004000U, [1] = on_reset, [3] = on_crash, [15] = on_tick};
