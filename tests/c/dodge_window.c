/* The real main loop, on SDL's dummy display, fed with events. */
#include "suite.h"
#include "window.h"

#include <SDL.h>

static Game game;

static void setup(void)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_RENDER_DRIVER", "software", 1);
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_TIMER), 0);
    game_start(&game, 1);
}

static void press(SDL_Keycode key, bool repeat)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .repeat = repeat, .keysym.sym = key}};
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
}

/* Runs on SDL's timer thread. It waits for frames, not for a time, so a slow machine passes too. */
static Uint32 close_after_some_frames(Uint32 interval, void *context)
{
    (void)context;
    if (*(volatile uint32_t *)&game.world.time < 20 * FRAME_MS) {
        return interval;
    }
    SDL_Event event = {.type = SDL_QUIT};
    SDL_PushEvent(&event);
    return 0;
}

START_TEST(the_keys_start_pause_give_up_and_quit)
{
    press(SDLK_RETURN, false);
    press(SDLK_p, false);
    press(SDLK_p, true); /* a held key must not resume */
    press(SDLK_ESCAPE, false);
    press(SDLK_ESCAPE, false);
    ck_assert(display_run(&game_display, &game));
    ck_assert_int_eq(game.flow.data.health, DODGE_FULL_HEALTH); /* so a round began */
}
END_TEST

START_TEST(the_close_button_quits)
{
    SDL_Event event = {.type = SDL_QUIT};
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    ck_assert(display_run(&game_display, &game));
    ck_assert(dodge_is_in(&game.flow, DODGE_STATE_CLOSED));
}
END_TEST

START_TEST(the_clock_runs_the_world)
{
    ck_assert_int_ne(SDL_AddTimer(10, close_after_some_frames, NULL), 0);
    press(SDLK_SPACE, false);
    ck_assert(display_run(&game_display, &game));
    ck_assert_int_gt(game.world.foe_count, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, SDL_Quit);
    tcase_add_test(tests, the_keys_start_pause_give_up_and_quit);
    tcase_add_test(tests, the_close_button_quits);
    tcase_add_test(tests, the_clock_runs_the_world);
}
