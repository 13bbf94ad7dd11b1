#include "game.h"

void dodge_host_new_world(Dodge *self)
{
    world_reset(&((Game *)self)->world);
    self->input.survived = 0;
}

void dodge_host_advance_world(Dodge *self, uint32_t ms)
{
    Game *game = (Game *)self;
    const int damage = world_advance(&game->world, game->steering, ms);
    self->input.survived = game->world.time;
    if (damage > 0) {
        dodge_on_hit(self, damage); /* it waits until this frame is over */
    }
}

void game_start(Game *game, uint32_t seed)
{
    *game = (Game){.world.arena.random = seed};
    dodge_init(&game->flow);
    dodge_start(&game->flow);
}

void game_run_frame(Game *game, Vec steering)
{
    game->steering = steering;
    dodge_update(&game->flow, FRAME_MS);
}
