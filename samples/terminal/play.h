/* The main loop that the terminal games share. */
#ifndef PLAY_H
#define PLAY_H

#include "screen.h"

#include <stdbool.h>
#include <stddef.h>

/* A float holds 1/64 exactly, so a timer in seconds ends on the very frame that it should. */
#define FRAMES_PER_SECOND 64
#define FRAME_SECONDS (1.0f / FRAMES_PER_SECOND)

typedef struct {
    int presses;   /* of space */
    float seconds; /* to wait afterwards, before the screen is printed */
} ScriptStep;

typedef struct {
    /* Runs one frame, in which space was pressed once or not at all. */
    void (*update)(bool space, float dt);
    void (*draw)(Screen *screen);
    const ScriptStep *script;
    size_t script_length;
} Game;

/* Plays until `q`, or follows the script if standard input is no terminal. Returns main's result.
 */
int play(const Game *game);

#endif
