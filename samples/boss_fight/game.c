#include "game.h"

#define FLINCH_SECONDS 0.12f

static BossFight fight;
static int full_hp;
static float flinch_left;

BossFight *game_start(void)
{
    boss_fight_init(&fight);
    full_hp = fight.input.boss_hp;
    flinch_left = 0.0f;
    boss_fight_start(&fight);
    return &fight;
}

void game_update(bool space, float dt)
{
    flinch_left = flinch_left > dt ? flinch_left - dt : 0.0f;
    if (space && boss_fight_is_in(&fight, BOSS_FIGHT_STATE_FIGHT)) {
        fight.input.boss_hp--;
        flinch_left = FLINCH_SECONDS;
    }
    boss_fight_update(&fight, dt);
}

static void draw_boss(Screen *screen, Style style, char eye, const char *mouth)
{
    screen_print(screen, 1, style, "/\\______/\\");
    screen_print(screen, 2, style, "(  %c    %c  )", eye, eye);
    screen_print(screen, 3, style, "\\  %s  /", mouth);
    screen_print(screen, 4, style, "\\______/");
}

static void draw_intro(Screen *screen)
{
    draw_boss(screen, STYLE_FAINT, '-', "____");
    screen_print(screen, 6, STYLE_BOLD, "The boss is waking up...");
    screen_print(screen, 8, STYLE_PLAIN, "Fight in %.1f s", (double)boss_fight_next_due(&fight));
}

static void draw_fight(Screen *screen)
{
    if (flinch_left > 0.0f) {
        draw_boss(screen, STYLE_DANGER, '*', "/oo\\");
    } else {
        draw_boss(screen, STYLE_BOLD, 'O', "VvvV");
    }
    screen_bar(screen, 6, (float)fight.input.boss_hp / (float)full_hp);
    screen_print(screen, 8, STYLE_BOLD, "Boss HP: %d/%d", fight.input.boss_hp, full_hp);
}

static void draw_won(Screen *screen)
{
    draw_boss(screen, STYLE_FAINT, 'x', "_--_");
    screen_print(screen, 6, STYLE_GOOD, "You won!");
}

void game_draw(Screen *screen)
{
    screen->title = "Boss Fight";
    if (fight.show.intro_panel) {
        draw_intro(screen);
    }
    if (fight.show.fight_panel) {
        draw_fight(screen);
    }
    if (fight.show.win_panel) {
        draw_won(screen);
    }
    screen_print(screen, SCREEN_ROWS - 1, STYLE_FAINT, "%sq: quit",
                 fight.show.win_panel ? "" : "space: hit   ");
}
