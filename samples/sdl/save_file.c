#include "save_file.h"

#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_PATH = 4096
};

const char *usual_save_path(const char *name)
{
    static char path[LONGEST_PATH];
    char *folder = SDL_GetPrefPath("statec", name);
    const bool found =
        folder && snprintf(path, sizeof path, "%s%s.sav", folder, name) < LONGEST_PATH;
    SDL_free(folder);
    return found ? path : NULL;
}

/* It is written beside its place first, so that a full disk loses no earlier save. */
bool write_save_file(const char *path, const void *save, size_t size)
{
    char draft[LONGEST_PATH];
    const bool fits = snprintf(draft, sizeof draft, "%s.new", path) < LONGEST_PATH;
    FILE *file = fits ? fopen(draft, "wb") : NULL;
    bool written = file != NULL && fwrite(save, size, 1, file) == 1;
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
    if (file != NULL && !written) {
        (void)remove(draft);
    }
    return false;
}
