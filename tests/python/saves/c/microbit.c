/* Enough to run main on QEMU's micro:bit, and print through semihosting. */
#include <stdint.h>

int main(void);
int putchar(int character);
void reset(void);

static void semihost(uint32_t operation, const void *argument)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

int putchar(int character)
{
    semihost(0x03, &character);
    return character;
}

void reset(void)
{
    (void)main();
    semihost(0x18, (const void *)0x20026); /* the application has exited */
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    (void (*)(void))0x20004000, reset};
