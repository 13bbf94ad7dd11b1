/* The calls of the Platformer machine's `draw` phase. The machine chooses them and their order. */
#include "draw.h"
#include "game.h"

#include <math.h>
#include <stdio.h>

#define MIDDLE (VIEW_WIDTH / 2)

static void draw_heading(Pen screen, float y, int size, Ink ink, const char *text)
{
    const float shadow = (1 + floorf((float)size / 3)) / TILE;
    pen_text(screen, MIDDLE, y + shadow, size, 0.5f, ink_faded(INK_NIGHT, 0.7f), text);
    pen_text(screen, MIDDLE, y, size, 0.5f, ink, text);
}

static void draw_panel(Pen screen, float top, float width, float height)
{
    pen_box(screen, MIDDLE - width / 2, top, width, height, ink_faded(INK_NIGHT, 0.88f));
    pen_box(screen, MIDDLE - width / 2, top, width, 0.0625f, INK_FLAME);
    pen_box(screen, MIDDLE - width / 2, top + height, width, 0.0625f, INK_FLAME);
}

static void draw_item(Pen screen, float top, int item, int cursor, Ink ink, const char *text)
{
    const float y = top + 1.25f * (float)item;
    if (item == cursor) {
        pen_box(screen, MIDDLE - 4.5f, y - 0.22f, 9, 1.1f, ink_faded(INK_FLAME, 0.2f));
        pen_triangle(screen, (Vec){MIDDLE - 4.1f, y + 0.05f}, (Vec){MIDDLE - 4.1f, y + 0.6f},
                     (Vec){MIDDLE - 3.7f, y + 0.325f}, INK_FLAME);
    }
    pen_text(screen, MIDDLE, y, 3, 0.5f, ink, text);
}

static void draw_title_backdrop(Pen screen, const Game *game)
{
    const float time = (float)game->clock / 1000;
    draw_backdrop(screen, 2 * time, time, 0);
    pen_glow(screen, MIDDLE, 4, 8, ink_faded(INK_FLAME, 0.18f));
    draw_heading(screen, 3, 9, INK_FLAME, "LAST LIGHT");
    draw_heading(screen, 5.75f, 2, INK_PAPER, "THE WARDEN HAS LOCKED THE SUN AWAY");
}

void platformer_host_draw_title(Platformer *self, SDL_Renderer *out, int cursor)
{
    const Pen screen = pen_on(out);
    draw_title_backdrop(screen, (Game *)self);
    draw_panel(screen, 8, 10, 4.75f);
    draw_item(screen, 8.8f, 0, cursor, INK_PAPER, "NEW GAME");
    draw_item(screen, 8.8f, 1, cursor, ink_faded(INK_PAPER, self->input.has_save ? 1 : 0.3f),
              "CONTINUE");
    draw_item(screen, 8.8f, 2, cursor, INK_PAPER, "QUIT");
    draw_heading(screen, 15.75f, 2, INK_MUTED,
                 "ARROWS RUN   SPACE JUMPS   X STRIKES   C DASHES   ESC PAUSES");
}

void platformer_host_draw_load_error(Platformer *self, SDL_Renderer *out)
{
    const Pen screen = pen_on(out);
    const Game *game = (Game *)self;
    draw_title_backdrop(screen, game);
    draw_panel(screen, 8, 26, 4.75f);
    draw_heading(screen, 8.8f, 3, INK_CLOAK, "CANNOT CONTINUE");
    char text[80];
    (void)snprintf(text, sizeof text, "THE SAVE FILE %s.", game->refusal);
    draw_heading(screen, 10.1f, 2, INK_PAPER, text);
    draw_heading(screen, 10.85f, 2, INK_PAPER,
                 "REMOVE IT TO SAVE GAMES AGAIN. ITS NAME IS PRINTED AT EXIT.");
    draw_heading(screen, 11.8f, 2, INK_MUTED, "PRESS ENTER");
}

void platformer_host_draw_world(Platformer *self, SDL_Renderer *out)
{
    draw_world(pen_on(out), &((Game *)self)->world);
}

void platformer_host_draw_hud(Platformer *self, SDL_Renderer *out)
{
    const Game *game = (Game *)self;
    const World *world = &game->world;
    const Pen screen = pen_on(out);
    for (int i = 0; i < HERO_HEALTH; i++) {
        const Ink ink = i < world->player.machine.data.health ? INK_CLOAK : 0x3B3558;
        const Pen heart = pen_at(screen, (Vec){1.1f + 0.9f * (float)i, 0.9f}, (Vec){1, 1});
        pen_disc(heart, -0.17f, 0, 0.2f, ink);
        pen_disc(heart, 0.17f, 0, 0.2f, ink);
        pen_triangle(heart, (Vec){-0.33f, 0.12f}, (Vec){0.33f, 0.12f}, (Vec){0, 0.48f}, ink);
    }
    char text[32];
    (void)snprintf(text, sizeof text, "LIVES %d", self->data.lives);
    pen_text(screen, 0.75f, 1.75f, 2, 0, INK_MUTED, text);
    (void)snprintf(text, sizeof text, "%d OF %d", world_gems(world), GEMS);
    pen_text(screen, VIEW_WIDTH - 1.6f, 0.8f, 2, 1, INK_PAPER, text);
    draw_gem(screen, (Vec){VIEW_WIDTH - 1.05f, 1}, 0);
    if (game->saved_at > 0 && world->played - game->saved_at < 1500 && self->show.controls) {
        pen_text(screen, MIDDLE, 0.8f, 2, 0.5f, INK_FLAME,
                 game->save_problem[0] ? "COULD NOT SAVE" : "SAVED");
    }
}

void platformer_host_draw_warden_health(Platformer *self, SDL_Renderer *out)
{
    const Pen screen = pen_on(out);
    const int health = ((Game *)self)->world.foes[WARDEN_POST].health;
    draw_heading(screen, 15, 2, INK_PAPER, "THE WARDEN");
    pen_box(screen, MIDDLE - 8.1f, 15.7f, 16.2f, 0.55f, INK_NIGHT);
    pen_box(screen, MIDDLE - 8, 15.8f, 16 * fmaxf((float)health, 0) / WARDEN_HEALTH, 0.35f,
            INK_MAGIC);
}

void platformer_host_draw_bars(Platformer *self, SDL_Renderer *out)
{
    const float height = 2.5f * ((Game *)self)->world.gate;
    pen_box(pen_on(out), 0, 0, VIEW_WIDTH, height, 0);
    pen_box(pen_on(out), 0, VIEW_HEIGHT - height, VIEW_WIDTH, height, 0);
}

void platformer_host_draw_speech(Platformer *self, SDL_Renderer *out, const char *speaker,
                                 const char *text, uint32_t elapsed)
{
    (void)self;
    const Pen screen = pen_on(out);
    char typed[64];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)(elapsed / 25), text);
    pen_text(screen, 2, 14.9f, 2, 0, INK_FLAME, speaker);
    pen_text(screen, 2, 15.7f, 3, 0, INK_PAPER, typed);
    pen_text(screen, VIEW_WIDTH - 2, 14.9f, 2, 1, INK_MUTED, "ENTER");
}

void platformer_host_draw_pause(Platformer *self, SDL_Renderer *out, int cursor)
{
    const Game *game = (Game *)self;
    const Pen screen = pen_on(out);
    pen_box(screen, 0, 0, VIEW_WIDTH, VIEW_HEIGHT, ink_faded(INK_NIGHT, 0.45f));
    draw_panel(screen, 4, 11, 8);
    draw_heading(screen, 4.8f, 5, INK_FLAME, "PAUSED");
    draw_item(screen, 7, 0, cursor, INK_PAPER, "RESUME");
    draw_item(screen, 7, 1, cursor, INK_PAPER, "TITLE");
    draw_item(screen, 7, 2, cursor, INK_PAPER, "QUIT");
    if (game->save_path != NULL) {
        draw_heading(screen, 11, 2, game->save_problem[0] ? INK_CLOAK : INK_MUTED,
                     game->save_problem[0] ? "COULD NOT SAVE" : "THE GAME IS SAVED");
    }
}

void platformer_host_draw_ending(Platformer *self, SDL_Renderer *out, bool won)
{
    const World *world = &((Game *)self)->world;
    const Pen screen = pen_on(out);
    const unsigned seconds = world->played / 1000;
    char text[64];
    (void)snprintf(text, sizeof text, "%d OF %d GEMS IN %u:%02u", world_gems(world), GEMS,
                   seconds / 60, seconds % 60);
    draw_panel(screen, 1, 20, 4);
    draw_heading(screen, 1.6f, 5, won ? INK_FLAME : INK_CLOAK,
                 won ? "THE SUN RISES" : "THE LIGHT GOES OUT");
    draw_heading(screen, 3.3f, 2, INK_PAPER, text);
    draw_heading(screen, 4.1f, 2, INK_MUTED, "PRESS ENTER");
}
