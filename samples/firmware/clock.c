#include "clock.h"

#include "nrf51.h"
#include "startup.h"

/* The timer wraps after 71 minutes, and must be read more often than that. */
#define LONGEST_SLEEP_MS (30U * 60U * 1000U)

enum {
    ALARM_CHANNEL,
    READING_CHANNEL
};

static uint32_t now_ms;
static uint32_t wake_ups;

void clock_start(void)
{
    CLOCK[CLOCK_START_CRYSTAL] = 1;
    while (!CLOCK[CLOCK_CRYSTAL_STARTED]) {
    }
    timer_start(TIMER0, IRQ_TIMER0, LONGEST_SLEEP_MS * 1000U);
}

/* now_ms * 1000 wraps just as the timer does, so their difference is the time not yet counted. */
uint32_t clock_now(void)
{
    TIMER0[TIMER_CAPTURE + READING_CHANNEL] = 1;
    now_ms += (TIMER0[TIMER_CC + READING_CHANNEL] - now_ms * 1000U) / 1000U;
    return now_ms;
}

void clock_sleep(uint32_t since, uint32_t ms)
{
    const uint32_t length = ms < LONGEST_SLEEP_MS ? ms : LONGEST_SLEEP_MS;
    TIMER0[TIMER_CC + ALARM_CHANNEL] = (since + length) * 1000U;
    /* An alarm set for a time gone by would not ring, so look at the clock after setting it. */
    if (clock_now() - since < length) {
        wait_for_interrupt();
        wake_ups++;
    }
}

uint32_t clock_wake_ups(void)
{
    return wake_ups;
}

/* The alarm's only job is to end the sleep. */
void on_timer0(void)
{
    clear_event(&TIMER0[TIMER_COMPARE + ALARM_CHANNEL]);
}
