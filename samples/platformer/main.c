#include "program.h"
#include "save_file.h"
#include "window.h"

#include <stdio.h>

static const char usage[] =
    "usage: platformer [--save FILE] [--headless] [--frames N] [--screenshot FILE.bmp]\n"
    "  --save FILE        saves to this file, and continues from it\n"
    "  --headless         lets an autopilot play, and prints the states\n"
    "  --frames N         headless, and stops after N frames\n"
    "  --screenshot FILE  headless, and saves a picture of the last frame\n";

static void print_state(const Game *game)
{
    const World *world = &game->world;
    (void)printf("%7.3f  %s: lives %d, health %d, gems %d, warden %d\n", world->played / 1000.0,
                 platformer_state_name(platformer_state(&game->flow)), game->flow.data.lives,
                 world->player.machine.data.health, world_gems(world),
                 world->foes[WARDEN_POST].health);
}

/* Chooses Continue if there is a save, and plays until the quest ends or the frames are used. */
static void play_headless(Game *game, uint32_t frames)
{
    const Platformer *flow = &game->flow;
    if (frames > 0) {
        game_tap(game, KEY_CONFIRM);
    }
    print_state(game);
    if (platformer_is_in(flow, PLATFORMER_STATE_PAUSED)) {
        game_tap(game, KEY_CONFIRM);
    }
    for (; frames > 0 && platformer_is_in(flow, PLATFORMER_STATE_QUEST) &&
           !platformer_is_in(flow, PLATFORMER_STATE_OVER);
         frames--) {
        const PlatformerState before = platformer_state(flow);
        autopilot(game);
        game_frame(game);
        if (platformer_state(flow) != before || frames == 1) {
            print_state(game);
        }
    }
}

static bool play(const Options *options)
{
    static Game game;
    const bool usual = options->save == NULL && !options->headless;
    game_init(&game, usual ? usual_save_path("platformer") : options->save);
    if (options->headless) {
        play_headless(&game, options->frames);
    } else if (!display_run(&game_display, &game)) {
        return false;
    }
    if (options->screenshot != NULL &&
        !display_screenshot(&game_display, &game, options->screenshot)) {
        return false;
    }
    game_pause(&game);
    if (game.save_problem[0] != '\0') {
        SDL_SetError("%s", game.save_problem);
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    static const Program program = {.name = "platformer", .usage = usage, .play = play};
    return program_main(&program, argc, argv);
}
