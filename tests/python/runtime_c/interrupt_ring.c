/* A Cortex-M0 image in which the SysTick interrupt sends numbers to the main loop through a ring.
 */
#include "emulator.h"
#include "startup.h"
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

void on_systick(void)
{
    for (unsigned burst = 0; burst < 5; burst++) {
        const Message message = {sent, ~sent};
        sent += statec_ring_push(&ring, &message);
    }
}

int main(void)
{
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
    emulator_exit(passed);
}
