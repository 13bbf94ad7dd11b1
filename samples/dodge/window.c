#include "window.h"

#include "draw.h"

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
static void take_event(void *context, const SDL_Event *event)
{
    Game *game = context;
    Dodge *flow = &game->flow;
    game_save(game); /* the event may close it, and then there is nothing left to save */
    if (event->type == SDL_QUIT) {
        dodge_on_close(flow);
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        take_key(flow, event->key.keysym.sym);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        dodge_on_focus_lost(flow);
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

static void run_frame(void *game)
{
    game_run_frame(game, steering());
}

static void draw(void *game, SDL_Renderer *out)
{
    draw_game(out, game);
}

static bool is_closed(const void *game)
{
    return dodge_is_in(&((const Game *)game)->flow, DODGE_STATE_CLOSED);
}

const Display game_display = {"Dodge",    SCREEN_WIDTH, SCREEN_HEIGHT, FRAME_MS,
                              take_event, run_frame,    draw,          is_closed};
