#include "window.h"

#include "pen.h"

/* By their place on the keyboard, so that every layout has them under the same fingers. */
static const SDL_Scancode bindings[KEYS][2] = {
    [KEY_LEFT] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
    [KEY_RIGHT] = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
    [KEY_UP] = {SDL_SCANCODE_UP, SDL_SCANCODE_W},
    [KEY_DOWN] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
    [KEY_JUMP] = {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z},
    [KEY_ATTACK] = {SDL_SCANCODE_X, SDL_SCANCODE_J},
    [KEY_DASH] = {SDL_SCANCODE_C, SDL_SCANCODE_K},
    [KEY_CONFIRM] = {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER},
    [KEY_BACK] = {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_P},
};

static void take_event(void *context, const SDL_Event *event)
{
    Game *game = context;
    if (event->type == SDL_QUIT) {
        game_pause(game);
        platformer_on_close(&game->flow);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        game_pause(game);
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        const SDL_Scancode code = event->key.keysym.scancode;
        for (int key = 0; key < KEYS; key++) {
            if (code == bindings[key][0] || code == bindings[key][1]) {
                game_key(game, (Key)key, event->type == SDL_KEYDOWN);
            }
        }
    }
}

static void run_frame(void *game)
{
    game_frame(game);
}

static void draw(void *context, SDL_Renderer *out)
{
    Game *game = context;
    SDL_SetRenderDrawBlendMode(out, SDL_BLENDMODE_BLEND);
    platformer_run_draw(&game->flow, out);
}

static bool is_closed(const void *game)
{
    return platformer_is_in(&((const Game *)game)->flow, PLATFORMER_STATE_CLOSED);
}

const Display game_display = {"Last Light", SCREEN_WIDTH, SCREEN_HEIGHT, FRAME_MS,
                              take_event,   run_frame,    draw,          is_closed};
