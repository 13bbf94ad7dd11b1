/* The harness's driver, able to keep quiet about the distant past. quiet.py is the other end.

   Reporting a host call costs far more than making it, so the replay of a long run leaves out the
   calls, and the transitions that stay, of its early frames. */
#include "statec_harness.h"

#define main driver_main
#define harness_called driver_called
#define harness_took driver_took
#include "statec_driver.c" /* NOLINT(bugprone-suspicious-include) */
#undef main
#undef harness_called
#undef harness_took

static uint64_t first_loud_frame;
static bool *stays; /* by transition */

void harness_took(unsigned which, unsigned transition)
{
    if (frame >= first_loud_frame || !stays[transition]) {
        driver_took(which, transition);
    }
}

HarnessValue harness_called(unsigned which, unsigned call, const HarnessValue *arguments,
                            unsigned count)
{
    if (frame >= first_loud_frame) {
        return driver_called(which, call, arguments, count);
    }
    /* With its log full, the driver counts the call as dropped and still gives its result. */
    const uint64_t logged = entries;
    entries = MAX_ENTRIES;
    const HarnessValue result = driver_called(which, call, arguments, count);
    entries = logged;
    return result;
}

/* The input may open with `!`, the first loud frame, and whether each transition stays. */
int main(int argc, char **argv)
{
    const int first = getchar();
    if (first == '!') {
        const unsigned transitions = harness_adapters[0]->transitions;
        first_loud_frame = wire_read_bits();
        stays = wire_allocate(transitions, sizeof *stays);
        for (unsigned i = 0; i < transitions; i++) {
            stays[i] = wire_read_number() != 0;
        }
    } else {
        (void)ungetc(first, stdin);
    }
    return driver_main(argc, argv);
}
