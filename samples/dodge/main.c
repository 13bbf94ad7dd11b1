#include "headless.h"
#include "options.h"
#include "save_file.h"
#include "window.h"

#include <SDL.h>
#include <stdio.h>
#include <time.h>

static bool play(const Options *options)
{
    static Game game;
    game_start(&game, options->seed);
    (void)printf("seed %lu\n", (unsigned long)options->seed);
    const char *path = options->save;
    if (path == NULL && !options->headless && !options->seeded) {
        path = usual_save_path();
    }
    const bool saves = path != NULL && continue_from_file(&game, path);
    if (options->headless) {
        play_headless(&game, options->frames);
        game_save(&game);
    } else if (!play_in_window(&game)) {
        return false;
    }
    return (!saves || write_save_file(&game, path)) &&
           (options->screenshot == NULL || save_screenshot(&game, options->screenshot));
}

int main(int argc, char **argv)
{
    Options options = {.seed = (uint32_t)time(NULL), .frames = UINT32_MAX};
    if (!read_options(&options, argc, argv)) {
        return 2;
    }
    if (options.help) {
        (void)fputs(usage, stdout);
        return 0;
    }
    const bool played = play(&options);
    if (!played) {
        (void)fprintf(stderr, "dodge: %s\n", SDL_GetError());
    }
    SDL_Quit();
    return played ? 0 : 1;
}
