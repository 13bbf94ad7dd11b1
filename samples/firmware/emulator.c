#include "emulator.h"

#include <stdint.h>

#include "startup.h"

#define SEMIHOSTING_EXIT 0x18U
#define APPLICATION_EXIT 0x20026U
#define RUN_TIME_ERROR 0x20023U

void emulator_exit(bool success)
{
    register uint32_t call __asm__("r0") = SEMIHOSTING_EXIT;
    register uint32_t reason __asm__("r1") = success ? APPLICATION_EXIT : RUN_TIME_ERROR;
    __asm__ volatile("bkpt 0xAB" : : "r"(call), "r"(reason));
}

void on_hard_fault(void)
{
    emulator_exit(false);
}
