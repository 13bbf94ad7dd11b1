#include "game.h"
#include "play.h"

int main(void)
{
    static const ScriptStep script[] = {
        {.seconds = 3.0f},
        {.presses = 6, .seconds = 0.5f},
        {.presses = 4},
    };
    const Game game = {game_update, game_draw, script, sizeof script / sizeof *script};
    game_start();
    return play(&game);
}
