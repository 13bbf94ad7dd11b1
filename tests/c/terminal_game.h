/* Plays a terminal game frame by frame, with no terminal. The suite's game.h is on the path. */
#ifndef TERMINAL_GAME_H
#define TERMINAL_GAME_H

#include "game.h"
#include "play.h"

#include <string.h>

static inline void wait_frames(int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        game_update(false, FRAME_SECONDS);
    }
}

/* One frame for each press. */
static inline void press(int presses)
{
    for (int frame = 0; frame < presses; frame++) {
        game_update(true, FRAME_SECONDS);
    }
}

/* Is this the whole text of a line on the screen? */
static inline bool shows(const char *text)
{
    Screen screen = {0};
    game_draw(&screen);
    for (int row = 0; row < SCREEN_ROWS; row++) {
        const char *line = screen.lines[row].text;
        if (strcmp(line + strspn(line, " "), text) == 0) {
            return true;
        }
    }
    return false;
}

#endif
