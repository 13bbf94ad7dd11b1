/* The platformer's rules, played with its keys, and its real main loop on SDL's dummy display. */
#include "suite.h"
#include "window.h"

#include <stdio.h>
#include <string.h>

#define SAVE "platformer_game.sav"

static Game game;
static World *const world = &game.world;
static const Body *const hero = &game.world.player.body;

/* The title offers Continue if there is a save, and otherwise New game. */
static void start_and_confirm(void)
{
    game_init(&game, SAVE);
    game_tap(&game, KEY_CONFIRM);
}

static void setup(void)
{
    (void)remove(SAVE);
    start_and_confirm();
}

static bool in(PlatformerState state)
{
    return platformer_is_in(&game.flow, state);
}

static void run(int ms)
{
    for (; ms > 0; ms -= FRAME_MS) {
        game_frame(&game);
    }
}

static void place_hero(Vec at)
{
    world_populate(world, at, HERO_HEALTH, WARDEN_HEALTH);
}

/* Jumps late in the coyote time, which carries farthest. */
static bool crosses_the_wide_pit(bool dash)
{
    place_hero((Vec){51, 12});
    game_key(&game, KEY_RIGHT, true);
    while (!hero_is_in(&world->player.machine, HERO_STATE_COYOTE)) {
        game_frame(&game);
    }
    run(88);
    game_key(&game, KEY_JUMP, true);
    run(320);
    game_key(&game, KEY_DASH, dash);
    run(600);
    return hero->at.x > 60 && hero->on_ground;
}

START_TEST(the_wide_pit_needs_the_dash)
{
    const bool dash = _i == 1;
    ck_assert(crosses_the_wide_pit(dash) == dash);
}
END_TEST

START_TEST(an_archer_shoots_only_at_a_hero_in_torchlight)
{
    place_hero((Vec){111, FLOOR});
    run(3000);
    ck_assert_int_eq(world->player.machine.data.health, HERO_HEALTH);
    place_hero((Vec){124, FLOOR});
    run(3000);
    ck_assert_int_lt(world->player.machine.data.health, HERO_HEALTH);
}
END_TEST

START_TEST(a_hero_who_never_fights_the_warden_loses)
{
    for (int frame = 0; frame < 100000 && !in(PLATFORMER_STATE_OVER); frame++) {
        if (in(PLATFORMER_STATE_EXPLORING)) {
            place_hero((Vec){GATE + 11, FLOOR});
        }
        game_frame(&game);
    }
    ck_assert(in(PLATFORMER_STATE_LOST));
}
END_TEST

START_TEST(a_new_game_leaves_a_refused_file_alone)
{
    FILE *file = fopen(SAVE, "w");
    ck_assert(file != NULL && fputs("notes", file) >= 0 && fclose(file) == 0);
    game_pause(&game);
    ck_assert_ptr_nonnull(strstr(game.save_problem, "is damaged"));
    char *text = SDL_LoadFile(SAVE, NULL);
    ck_assert_str_eq(text, "notes");
    SDL_free(text);
}
END_TEST

START_TEST(a_save_in_a_jump_continues_from_the_ground)
{
    place_hero((Vec){21, FLOOR});
    game_key(&game, KEY_RIGHT, true);
    game_key(&game, KEY_JUMP, true);
    run(400);
    ck_assert_float_gt(hero->at.x, 23); /* over a pit */
    game_pause(&game);
    start_and_confirm();
    ck_assert(in(PLATFORMER_STATE_PAUSED));
    game_tap(&game, KEY_BACK);
    run(1000);
    ck_assert(in(PLATFORMER_STATE_EXPLORING) && hero->on_ground);
}
END_TEST

static void press(SDL_Scancode code)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = code}};
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
}

START_TEST(the_window_takes_keys_and_saves_as_it_closes)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_RENDER_DRIVER", "software", 1);
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    world->gems = 5;
    press(SDL_SCANCODE_C);
    SDL_Event event = {.type = SDL_QUIT};
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    ck_assert(display_run(&game_display, &game));
    SDL_Quit();
    ck_assert(world->player.machine.show.dashing);

    start_and_confirm();
    ck_assert_int_eq(world_gems(world), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_loop_test(tests, the_wide_pit_needs_the_dash, 0, 2);
    tcase_add_test(tests, an_archer_shoots_only_at_a_hero_in_torchlight);
    tcase_add_test(tests, a_hero_who_never_fights_the_warden_loses);
    tcase_add_test(tests, a_new_game_leaves_a_refused_file_alone);
    tcase_add_test(tests, a_save_in_a_jump_continues_from_the_ground);
    tcase_add_test(tests, the_window_takes_keys_and_saves_as_it_closes);
}
