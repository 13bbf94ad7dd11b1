/* The least firmware that runs the button, and keeps its last 32 moves if it is traced. */
#include "button.h"

static volatile unsigned char port;

void button_host_click(Button *self)
{
    (void)self;
    port = 1;
}

void button_host_double_press(Button *self)
{
    (void)self;
    port = 2;
}

void button_host_long_press(Button *self)
{
    (void)self;
    port = 3;
}

void reset(void);

void reset(void)
{
#if defined(NUMBERS)
    static StatecNumbers moves[32];
    static StatecNumbersLog history = {moves, 32, 0};
    statec_set_numbers_handler(statec_numbers_record, &history);
#elif defined(STATEC_TRACE)
    static StatecTrace moves[32];
    static StatecTraceLog history;
    statec_trace_log_init(&history, moves, 32);
    statec_set_trace_handler(statec_trace_record, &history);
#endif
    static Button button;
    button_init(&button);
    button_start(&button);
    for (;;) {
        button_update(&button, port);
        (void)button_on_edge(&button, port != 0);
    }
}
