#include "game.h"

static TapRace race;

/* What the machine has told the host to show. */
static struct Board {
    int taps;
    int result;
    int best;
    int rounds;
} board;

void tap_race_host_show_taps(TapRace *self, int taps)
{
    (void)self;
    board.taps = taps;
}

void tap_race_host_show_result(TapRace *self, int taps)
{
    (void)self;
    board.result = taps;
    board.best = taps > board.best ? taps : board.best;
    board.rounds++;
}

const TapRace *game_start(void)
{
    board = (struct Board){0};
    tap_race_init(&race);
    tap_race_start(&race);
    return &race;
}

void game_update(bool space, float dt)
{
    race.input.space = space;
    tap_race_update(&race, dt);
}

static void draw_ready(Screen *screen)
{
    screen_print(screen, 2, STYLE_BOLD, "Ready?");
    screen_print(screen, 4, STYLE_PLAIN, "Tap as often as you can in %g seconds.",
                 (double)race.data.round_time);
    screen_print(screen, 6, STYLE_GOOD, "Press space to start");
}

static void draw_playing(Screen *screen)
{
    screen_print(screen, 2, STYLE_BOLD, "Taps: %d", board.taps);
    screen_bar(screen, 4, race.data.time_left / race.data.round_time);
    screen_print(screen, 6, STYLE_PLAIN, "%.1f s left", (double)race.data.time_left);
}

static void draw_game_over(Screen *screen)
{
    screen_print(screen, 1, STYLE_WARNING, "Time is up!");
    screen_print(screen, 3, STYLE_BOLD, "Taps: %d", board.result);
    screen_print(screen, 4, STYLE_PLAIN, "%.1f a second",
                 board.result / (double)race.data.round_time);
    screen_print(screen, 6, STYLE_GOOD, "Press space to go on");
}

void game_draw(Screen *screen)
{
    screen->title = "Tap Race";
    if (race.show.ready_panel) {
        draw_ready(screen);
    }
    if (race.show.play_panel) {
        draw_playing(screen);
    }
    if (race.show.game_over_panel) {
        draw_game_over(screen);
    }
    /* A player who is still tapping when time is up skips the result, so it stays here. */
    if (board.rounds > 0) {
        screen_print(screen, 8, STYLE_PLAIN, "last %d   best %d", board.result, board.best);
    }
    screen_print(screen, SCREEN_ROWS - 1, STYLE_FAINT, "space: tap   q: quit");
}
