#include "play.h"

#include "statec.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_CATCH_UP_FRAMES = FRAMES_PER_SECOND / 4
};

/* Each press gets a frame of its own that takes no time, so none is lost however fast they come. */
static void press_space(const Game *game)
{
    game->update(true, 0.0f);
}

static void run_frames(const Game *game, unsigned frames)
{
    for (unsigned frame = 0; frame < frames; frame++) {
        game->update(false, FRAME_SECONDS);
    }
}

static void show(const Game *game, void (*output)(const Screen *))
{
    Screen screen = {0};
    game->draw(&screen);
    output(&screen);
}

/* It wraps round, which differences do not mind. */
static uint32_t microseconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000000U + (uint32_t)(now.tv_nsec / 1000);
}

/* Returns false if the player quits. */
static bool take_keys(const Game *game, const char *keys, int count)
{
    for (int i = 0; i < count; i++) {
        if (keys[i] == 'q' || keys[i] == 'Q') {
            return false;
        }
        if (keys[i] == ' ') {
            press_space(game);
        }
    }
    return count >= 0;
}

static void play_live(const Game *game)
{
    StatecClock clock;
    statec_clock_init(&clock, 1000000U / FRAMES_PER_SECOND, MAX_CATCH_UP_FRAMES);
    uint32_t before = microseconds();
    char keys[64];
    int count = 0;
    while (take_keys(game, keys, count)) {
        show(game, terminal_draw);
        const int wait_ms = (int)((statec_clock_until_next(&clock) + 999U) / 1000U);
        count = terminal_read(keys, (int)sizeof keys, wait_ms);

        const uint32_t now = microseconds();
        run_frames(game, statec_clock_advance(&clock, now - before));
        before = now;
    }
}

static void play_script(const Game *game)
{
    (void)puts("No terminal on standard input, so here is a scripted round.");
    show(game, terminal_print);
    for (size_t i = 0; i < game->script_length; i++) {
        const ScriptStep *step = &game->script[i];
        (void)putchar('\n');
        for (int press = 0; press < step->presses; press++) {
            (void)fputs("[space] ", stdout);
            press_space(game);
        }
        if (step->seconds > 0.0f) {
            (void)printf("[wait %g s]", (double)step->seconds);
            run_frames(game, (unsigned)(step->seconds * FRAMES_PER_SECOND));
        }
        (void)putchar('\n');
        show(game, terminal_print);
    }
}

int play(const Game *game)
{
    if (terminal_open()) {
        play_live(game);
        terminal_close();
    } else {
        play_script(game);
    }
    return EXIT_SUCCESS;
}
