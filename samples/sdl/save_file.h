/* The file in which a game waits until the next start. SDL_LoadFile reads it. */
#ifndef SAVE_FILE_H
#define SAVE_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* NAME.sav in the user's folder for such files, or NULL if there is none. */
const char *usual_save_path(const char *name);
/* Replaces the file whole, or not at all. On false, SDL_GetError says what failed. */
bool write_save_file(const char *path, const void *save, size_t size);

#endif
