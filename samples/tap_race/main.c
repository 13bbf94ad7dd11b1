#include "game.h"
#include "play.h"

int main(void)
{
    static const ScriptStep script[] = {
        {.presses = 1},
        {.presses = 3, .seconds = 2.0f},
        {.seconds = 3.0f},
        {.presses = 1},
    };
    const Game game = {game_update, game_draw, script, sizeof script / sizeof *script};
    game_start();
    return play(&game);
}
