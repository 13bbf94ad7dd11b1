#include "display.h"

#include "statec.h"

enum {
    MAX_CATCH_UP_MS = 100,
    SCREENSHOT_SCALE = 2
};

static void run(const Display *display, void *game, SDL_Renderer *out)
{
    StatecClock clock;
    statec_clock_init(&clock, display->frame_ms, MAX_CATCH_UP_MS / display->frame_ms);
    uint32_t before = SDL_GetTicks();
    while (!display->is_closed(game)) {
        SDL_SetRenderDrawColor(out, 0, 0, 0, 255); /* for the bars in a window of another shape */
        SDL_RenderClear(out);
        display->draw(game, out);
        SDL_RenderPresent(out);
        if (SDL_GetTicks() - before < statec_clock_until_next(&clock)) {
            SDL_Delay(display->frame_ms / 2); /* the display did not make it wait */
        }

        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            display->take_event(game, &event);
        }

        const uint32_t now = SDL_GetTicks();
        for (unsigned n = statec_clock_advance(&clock, now - before); n > 0; n--) {
            display->run_frame(game);
        }
        before = now;
    }
}

/* With no display SDL may fall back on a driver that shows nothing, and nobody could quit. */
static bool start_video(void)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    const bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (unseen && SDL_getenv("SDL_VIDEODRIVER") == NULL) {
        SDL_SetError("there is no display; try --headless");
        return false;
    }
    return true;
}

bool display_run(const Display *display, void *game)
{
    if (!start_video()) {
        return false;
    }
    SDL_Window *window = SDL_CreateWindow(display->title, SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, display->width, display->height,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == NULL) {
        return false;
    }
    SDL_Renderer *out = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    const bool opened = out != NULL;
    if (opened) {
        SDL_RenderSetLogicalSize(out, display->width, display->height);
        run(display, game, out);
        SDL_DestroyRenderer(out);
    }
    SDL_DestroyWindow(window);
    return opened;
}

bool display_screenshot(const Display *display, void *game, const char *path)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, display->width * SCREENSHOT_SCALE,
                                                          display->height * SCREENSHOT_SCALE, 32,
                                                          SDL_PIXELFORMAT_RGB888);
    if (picture == NULL) {
        return false;
    }
    bool saved = false;
    SDL_Renderer *out = SDL_CreateSoftwareRenderer(picture);
    if (out != NULL) {
        SDL_RenderSetScale(out, SCREENSHOT_SCALE, SCREENSHOT_SCALE);
        display->draw(game, out);
        SDL_RenderPresent(out);
        saved = SDL_SaveBMP(picture, path) == 0;
        SDL_DestroyRenderer(out);
    }
    SDL_FreeSurface(picture);
    return saved;
}
