#include "lift.h"
#include <stdio.h>

#if LIFT_TOP != 4 || LIFT_SERVICE_AFTER != 1000000000
#error "the preprocessor cannot read the constants"
#endif

void lift_host_chime(Lift *self, int times) { printf("chime %d\n", times); }

static void on_fault(StatecFault fault, const void *machine) { puts(statec_fault_name(fault)); }

static void run(Lift *lift, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        lift_update(lift, 0.25f);
    }
    printf("%s on %d, door %d, warning %d, due %g\n", lift_state_name(lift_state(lift)),
           lift->data.level, lift->show.door_open, lift->show.warning,
           (double)lift_next_due(lift));
}

int main(void)
{
    Lift lift;
    LiftEvent event;
    statec_set_trace_handler(statec_trace_print, stdout);
    statec_set_fault_handler(on_fault);
    lift_init(&lift);
    lift_start(&lift);

    lift_set_load(&lift, 500.0f);
    for (int to = 3; to >= 0; to--) {
        event.type = LIFT_EVENT_CALL;
        event.args.call.to = to;
        printf("%s %d\n", lift_event_name(event.type), lift_dispatch(&lift, &event));
    }
    run(&lift, 3);
    lift_on_alarm(&lift);
    run(&lift, 2);
    run(&lift, 7);

    Lift copy = lift;
    run(&copy, 20);
    lift_set_load(&copy, 600.0f);
    lift_on_reset(&copy);
    run(&copy, 3);
    lift_update(&copy, -1.0f);
    lift_stop(&copy);
    printf("%d %d\n", lift_is_in(&lift, LIFT_STATE_MOVING), lift_is_in(&copy, LIFT_STATE_RUNNING));
    return 0;
}
