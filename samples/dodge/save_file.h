/* The file in which a game waits until the next start. */
#ifndef SAVE_FILE_H
#define SAVE_FILE_H

#include "game.h"

/* In the user's folder for such files, or NULL if there is none. */
const char *usual_save_path(void);
/* With no file, the game stays as it is. One that is refused is not written over: it returns false.
 */
bool continue_from_file(Game *game, const char *path);
/* Writes the game's latest save. */
bool write_save_file(const Game *game, const char *path);

#endif
