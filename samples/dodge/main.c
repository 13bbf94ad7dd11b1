#include "headless.h"
#include "program.h"
#include "save_file.h"
#include "window.h"

#include <SDL.h>
#include <stdio.h>

static const char usage[] =
    "usage: dodge [--seed N] [--save FILE] [--headless] [--frames N] [--screenshot FILE.bmp]\n"
    "  --seed N           plays the same game again\n"
    "  --save FILE        continues from this file, and saves to it at the end\n"
    "  --headless         lets an autopilot play a round, and prints the states\n"
    "  --frames N         headless, and stops after N frames\n"
    "  --screenshot FILE  headless, and saves a picture of the last frame\n";

/* With no file, the game stays as it is. Returns false for a file that must not be written over. */
static bool continue_from_file(Game *game, const char *path)
{
    size_t size = 0;
    void *save = SDL_LoadFile(path, &size);
    if (save == NULL) {
        return true;
    }
    const StatecLoad result = game_continue(game, save, size);
    SDL_free(save);
    if (!statec_loaded(result)) {
        (void)fprintf(stderr, "dodge: %s is refused (%s); remove it to save games again\n", path,
                      statec_load_name(result));
    }
    return statec_loaded(result);
}

static bool play(const Options *options)
{
    static Game game;
    game_start(&game, options->seed);
    (void)printf("seed %lu\n", (unsigned long)options->seed);
    const char *path = options->save;
    if (path == NULL && !options->headless && !options->seeded) {
        path = usual_save_path("dodge");
    }
    const bool saves = path != NULL && continue_from_file(&game, path);
    if (options->headless) {
        play_headless(&game, options->frames);
        game_save(&game);
    } else if (!display_run(&game_display, &game)) {
        return false;
    }
    return (!saves || write_save_file(path, game.save, game.save_size)) &&
           (options->screenshot == NULL ||
            display_screenshot(&game_display, &game, options->screenshot));
}

int main(int argc, char **argv)
{
    static const Program program = {
        .name = "dodge", .usage = usage, .takes_seed = true, .play = play};
    return program_main(&program, argc, argv);
}
