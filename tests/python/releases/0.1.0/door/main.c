/* Runs the machine in door.yaml through twenty seconds of made-up time. */

#include <stdio.h>

#include "door.h"

enum { FRAME_MS = 100 };

static long now_ms;

/* The spec's `calls` are defined here. */
void door_host_say(Door *self, const char *text)
{
    printf("%5ld ms  %s (visitors: %d)\n", now_ms, text, self->data.visitors);
}

int main(void)
{
    Door machine;
    door_init(&machine);
    door_start(&machine);

    while (now_ms < 20000) {
        now_ms += FRAME_MS;

        /* The second visitor stands in the doorway for five seconds. */
        machine.input.blocked = now_ms >= 6000 && now_ms < 11000;
        door_update(&machine, FRAME_MS);

        if (now_ms == 1000 || now_ms == 6000) {
            door_on_button(&machine);
        }
    }
    return 0;
}
