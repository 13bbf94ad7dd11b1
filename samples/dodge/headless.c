#include "headless.h"

#include "autopilot.h"

#include <stdio.h>
#include <string.h>

/* The states as last printed. */
typedef struct {
    DodgeState flow;
    const char *foes[MAX_FOES];
} Printed;

static void print_changes(const Game *game, Printed *printed)
{
    static const char *const kinds[FOE_KINDS] = {"Enemy", "Hunter", "Sentry"};
    const double now = (double)seconds(game->world.time);
    for (int i = 0; i < game->world.foe_count; i++) {
        const Foe *foe = &game->world.foes[i];
        if (printed->foes[i] == NULL || strcmp(printed->foes[i], foe_state_name(foe)) != 0) {
            printed->foes[i] = foe_state_name(foe);
            (void)printf("%7.3f  %s %d: %s\n", now, kinds[foe->kind], i + 1, printed->foes[i]);
        }
    }
    if (printed->flow != dodge_state(&game->flow)) {
        printed->flow = dodge_state(&game->flow);
        (void)printf("%7.3f  Dodge: %s, health %d\n", now, dodge_state_name(printed->flow),
                     game->flow.data.health);
    }
}

void play_headless(Game *game, uint32_t frames)
{
    Printed printed = {0};
    if (frames > 0) {
        dodge_on_confirm(&game->flow);
    }
    print_changes(game, &printed);
    for (; frames > 0 && dodge_is_in(&game->flow, DODGE_STATE_PLAYING); frames--) {
        game_run_frame(game, autopilot_steer(&game->world));
        print_changes(game, &printed);
    }
}
