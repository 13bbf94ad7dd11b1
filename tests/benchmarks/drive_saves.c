/* Runs the pump and, with SAVES, saves and loads it once. It has no C library on bare metal. */
#include "pump.h"

#if __STDC_HOSTED__
#include <stdio.h>
#endif

static Pump pump;
static volatile uint32_t elapsed = 1000;

int main(void)
{
    pump_init(&pump);
    pump_start(&pump);
    pump_on_go(&pump);
    pump_update(&pump, elapsed);
#ifdef SAVES
    static unsigned char page[PUMP_SAVE_SIZE];
    const size_t size = pump_save(&pump, page, sizeof page);
    if (pump_load(&pump, page, size) != STATEC_LOAD_EXACT) {
        return 1;
    }
#if __STDC_HOSTED__
    (void)printf("bytes %lu\n", (unsigned long)size);
#endif
#endif
    return 0;
}
