/* Shows a game: in a window with a main loop, or as one picture in a file. */
#ifndef DISPLAY_H
#define DISPLAY_H

#include <SDL.h>
#include <stdbool.h>

typedef struct {
    const char *title;
    int width, height;
    uint32_t frame_ms;
    void (*take_event)(void *game, const SDL_Event *event);
    void (*run_frame)(void *game);
    void (*draw)(void *game, SDL_Renderer *out);
    bool (*is_closed)(const void *game);
} Display;

/* If one of these returns false, SDL_GetError says what failed. */

/* Plays until the game is closed. */
bool display_run(const Display *display, void *game);
/* Writes a BMP at twice the window's size, with no window. */
bool display_screenshot(const Display *display, void *game, const char *path);

#endif
