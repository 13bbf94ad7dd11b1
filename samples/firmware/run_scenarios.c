/* Runs specs/button.test.yaml on the chip, as `statec test --emit-c` wrote it. */
#include "emulator.h"
#include "statec_scenarios.h"
#include "uart.h"

int main(void)
{
    uart_start();
    emulator_exit(statec_run_scenarios(uart_send) == 0);
    return 0;
}
