#include "window.h"

#include "draw.h"

enum {
    MAX_CATCH_UP_FRAMES = 100 / FRAME_MS
};

static void take_key(Dodge *flow, SDL_Keycode key)
{
    switch (key) {
    case SDLK_SPACE:
    case SDLK_RETURN: dodge_on_confirm(flow); break;
    case SDLK_p: dodge_on_pause(flow); break;
    case SDLK_ESCAPE: dodge_on_back(flow); break;
    default: break;
    }
}

/* A key means the same in every state here. What follows from it is the machine's business. */
static void take_events(Game *game)
{
    Dodge *flow = &game->flow;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        game_save(game); /* the event may close it, and then there is nothing left to save */
        if (event.type == SDL_QUIT) {
            dodge_on_close(flow);
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            take_key(flow, event.key.keysym.sym);
        } else if (event.type == SDL_WINDOWEVENT &&
                   event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            dodge_on_focus_lost(flow);
        }
    }
}

static float held(SDL_Scancode arrow, SDL_Scancode letter)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return keys[arrow] || keys[letter] ? 1.0f : 0.0f;
}

static Vec steering(void)
{
    return (Vec){held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
                 held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
}

static void present(SDL_Renderer *out, const Game *game)
{
    SDL_SetRenderDrawColor(out, 0, 0, 0, 255); /* for the bars beside a window of another shape */
    SDL_RenderClear(out);
    draw_game(out, game);
    SDL_RenderPresent(out);
}

static void run(SDL_Renderer *out, Game *game)
{
    StatecClock clock;
    statec_clock_init(&clock, FRAME_MS, MAX_CATCH_UP_FRAMES);
    uint32_t before = SDL_GetTicks();
    while (!dodge_is_in(&game->flow, DODGE_STATE_CLOSED)) {
        present(out, game);
        if (SDL_GetTicks() - before < statec_clock_until_next(&clock)) {
            SDL_Delay(FRAME_MS / 2); /* the display did not make it wait */
        }
        take_events(game);

        const uint32_t now = SDL_GetTicks();
        for (unsigned n = statec_clock_advance(&clock, now - before); n > 0; n--) {
            game_run_frame(game, steering());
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

bool play_in_window(Game *game)
{
    if (!start_video()) {
        return false;
    }
    SDL_Window *window =
        SDL_CreateWindow("Dodge", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                         SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == NULL) {
        return false;
    }
    SDL_Renderer *out = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    const bool opened = out != NULL;
    if (opened) {
        SDL_RenderSetLogicalSize(out, SCREEN_WIDTH, SCREEN_HEIGHT);
        run(out, game);
        SDL_DestroyRenderer(out);
    }
    SDL_DestroyWindow(window);
    return opened;
}
