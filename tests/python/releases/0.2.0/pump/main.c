#include "pump.h"
#include <stdio.h>

void pump_host_say(Pump *self, const char *text) { puts(text); }

int main(void)
{
    Pump pump;
    unsigned char bytes[PUMP_SAVE_SIZE];
    FILE *file = fopen("pump.sav", "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    statec_set_trace_handler(statec_trace_print, stdout);
    pump_init(&pump);
    puts(statec_load_name(pump_load(&pump, bytes, size)));
    printf("due in %lu\n", (unsigned long)pump_next_due(&pump));
    pump_run_report(&pump);
    for (int frame = 0; frame < 6; frame++) {
        pump_update(&pump, 500);
    }

    size = pump_save(&pump, bytes, sizeof bytes);
    pump_init(&pump);
    printf("loaded %d\n", statec_loaded(pump_load(&pump, bytes, size)));
    pump_on_go(&pump);
    return 0;
}
