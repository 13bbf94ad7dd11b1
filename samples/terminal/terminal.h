/* A POSIX terminal, taken over for a game and given back as it was. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include "screen.h"

#include <stdbool.h>

/* Returns false if standard input is no terminal. */
bool terminal_open(void);
/* Restores the terminal. After Ctrl-C or the like, it then ends the program by that signal. */
void terminal_close(void);

/* Waits up to timeout_ms for keys. Returns how many it stored, or -1 if the program must end. */
int terminal_read(char *keys, int capacity, int timeout_ms);
/* Rewrites only the lines that changed, all in one write, so nothing flickers. */
void terminal_draw(const Screen *screen);

/* Prints the screen as plain text. This needs no terminal. */
void terminal_print(const Screen *screen);

#endif
