#include "save_file.h"

#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_PATH = 4096
};

const char *usual_save_path(void)
{
    static char path[LONGEST_PATH];
    char *folder = SDL_GetPrefPath("statec", "dodge");
    const bool found = folder && snprintf(path, sizeof path, "%sdodge.sav", folder) < LONGEST_PATH;
    SDL_free(folder);
    return found ? path : NULL;
}

bool continue_from_file(Game *game, const char *path)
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

/* It is written beside its place first, so that a full disk loses no earlier save. */
bool write_save_file(const Game *game, const char *path)
{
    char draft[LONGEST_PATH];
    const bool fits = snprintf(draft, sizeof draft, "%s.new", path) < LONGEST_PATH;
    FILE *file = fits ? fopen(draft, "wb") : NULL;
    bool written = file != NULL && fwrite(game->save, game->save_size, 1, file) == 1;
    written = file != NULL && fclose(file) == 0 && written;
#ifdef _WIN32
    if (written) {
        (void)remove(path); /* rename replaces nothing there */
    }
#endif
    if (written && rename(draft, path) == 0) {
        return true;
    }
    SDL_SetError("cannot write %s: %s", path, strerror(errno));
    return false;
}
