/* For images that run only in QEMU, with -semihosting. A hard fault ends them as a failure. */
#ifndef EMULATOR_H
#define EMULATOR_H

#include <stdbool.h>

/* Ends QEMU with the status 0 or 1. */
void emulator_exit(bool success);

#endif
