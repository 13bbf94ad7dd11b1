#include "draw.h"

#include <stdio.h>

typedef struct {
    char text[32];
} Label;

static Label time_label(const char *prefix, uint32_t ms)
{
    Label label;
    const unsigned long tenths = ms / 100;
    (void)snprintf(label.text, sizeof label.text, "%s%lu.%lu", prefix, tenths / 10, tenths % 10);
    return label;
}

static void draw_line(SDL_Renderer *out, float y, float dot, SDL_Color color, const char *text)
{
    draw_centred(out, (Vec){ARENA_CENTRE.x, y}, dot, color, text);
}

static void draw_status(SDL_Renderer *out, const Dodge *flow)
{
    fill_box(out, (SDL_FRect){0, 0, SCREEN_WIDTH, ARENA_TOP}, NIGHT);
    fill_box(out, (SDL_FRect){0, ARENA_TOP - 2, SCREEN_WIDTH, 2}, faded(GREY, 0.4f));
    for (int i = 0; i < DODGE_FULL_HEALTH; i++) {
        const Vec at = {32 + 28 * (float)i, 31};
        fill_ring(out, at, 10, i < flow->data.health ? 10 : 2, GREEN);
    }
    draw_line(out, 17, 4, WHITE, time_label("", flow->input.survived).text);
    if (flow->data.best > 0) {
        const Label best = time_label("Best ", flow->data.best);
        draw_text(out, (Vec){SCREEN_WIDTH - 22 - text_width(best.text, 2), 24}, 2, GREY, best.text);
    }
}

static void draw_title(SDL_Renderer *out, const Dodge *flow)
{
    static const char *const legend[FOE_KINDS][2] = {
        [FOE_ENEMY] = {"Enemy", "Patrols, and lunges at what it sees"},
        [FOE_HUNTER] = {"Hunter", "Chases you, but tires"},
        [FOE_SENTRY] = {"Sentry", "Hears you move, and shoots"},
    };
    draw_line(out, 76, 14, GREEN, "Dodge");
    draw_line(out, 200, 2, GREY, "Survive as long as you can");
    for (int kind = 0; kind < FOE_KINDS; kind++) {
        const float y = 270 + 56 * (float)kind;
        draw_body(out, (FoeKind)kind, (Vec){212, y + 7}, -0.3f);
        draw_text(out, (Vec){254, y}, 2, foe_color((FoeKind)kind), legend[kind][0]);
        draw_text(out, (Vec){350, y}, 2, WHITE, legend[kind][1]);
    }
    draw_line(out, 468, 3, GREEN, "Press space");
    if (flow->data.best > 0) {
        draw_line(out, 516, 2, WHITE, time_label("Best ", flow->data.best).text);
    }
    draw_line(out, 580, 2, GREY, "Arrows or WASD: move    P: pause    Esc: quit");
}

static void draw_dialog(SDL_Renderer *out, const Dodge *flow, SDL_Color color, const char *heading,
                        const char *keys)
{
    const SDL_FRect box = {220, 230, 520, 220};
    fill_box(out, (SDL_FRect){0, ARENA_TOP, SCREEN_WIDTH, SCREEN_HEIGHT - ARENA_TOP},
             faded(NIGHT, 0.55f));
    fill_box(out, box, NIGHT);
    fill_box(out, (SDL_FRect){box.x, box.y, box.w, 4}, color);
    draw_line(out, box.y + 40, 6, color, heading);
    draw_line(out, box.y + 112, 3, WHITE, time_label("Time ", flow->input.survived).text);
    draw_line(out, box.y + 172, 2, GREY, keys);
}

void draw_game(SDL_Renderer *out, const Game *game)
{
    const Dodge *flow = &game->flow;
    SDL_SetRenderDrawBlendMode(out, SDL_BLENDMODE_BLEND);
    draw_floor(out);
    if (flow->show.arena) {
        draw_world(out, &game->world, flow->show.shield);
        draw_status(out, flow);
    }
    if (flow->show.title_panel) {
        draw_title(out, flow);
    }
    if (flow->show.pause_panel) {
        draw_dialog(out, flow, BLUE, "Paused", "Space: go on    Esc: give up");
    }
    if (flow->show.game_over_panel) {
        draw_dialog(out, flow, RED, "Game over", "Space: again    Esc: title");
    }
    if (flow->show.best_time_panel) {
        draw_dialog(out, flow, GREEN, "Best time!", "Space: again    Esc: title");
    }
}
