/* The vector table, and the way from reset to main. */
#include "startup.h"

#include "nrf51.h"

typedef void (*Handler)(void);

/* From microbit.ld. */
extern uint32_t stack_top[], data_in_flash[], data_start[], data_end[], bss_start[], bss_end[];
extern const Handler constructors_start[], constructors_end[];

int main(void);

static void halt(void)
{
    for (;;) {
        wait_for_interrupt();
    }
}

#define OPTIONAL __attribute__((weak, alias("halt")))
OPTIONAL void on_hard_fault(void);
OPTIONAL void on_systick(void);
OPTIONAL void on_gpiote(void);
OPTIONAL void on_timer0(void);
OPTIONAL void on_timer1(void);

void on_reset(void)
{
    const uint32_t *initial = data_in_flash;
    for (uint32_t *word = data_start; word != data_end; word++) {
        *word = *initial++;
    }
    for (uint32_t *word = bss_start; word != bss_end; word++) {
        *word = 0;
    }
    for (const Handler *construct = constructors_start; construct != constructors_end;
         construct++) {
        (*construct)();
    }
    main();
    halt();
}

/* An exception whose entry is empty becomes a hard fault. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    Handler reset, nmi, hard_fault, unused[11], systick, irq[32];
} vectors = {
    .stack = stack_top,
    .reset = on_reset,
    .nmi = halt,
    .hard_fault = on_hard_fault,
    .systick = on_systick,
    .irq = {[IRQ_GPIOTE] = on_gpiote, [IRQ_TIMER0] = on_timer0, [IRQ_TIMER1] = on_timer1},
};
