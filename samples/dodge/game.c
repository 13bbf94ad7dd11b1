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

typedef char each_foe_has_a_place[DODGE_MOST_PLACES > MAX_FOES ? 1 : -1];

static void keep_place(Dodge *flow, int index, Vec at)
{
    flow->data.places[2 * index] = (int16_t)at.x;
    flow->data.places[2 * index + 1] = (int16_t)at.y;
}

/* A save comes from a file, so its numbers may be any. */
static Vec kept_place(const Dodge *flow, int index, float margin)
{
    const Vec at = {flow->data.places[2 * index], flow->data.places[2 * index + 1]};
    return arena_keep_inside(at, margin);
}

void game_save(Game *game)
{
    Dodge *flow = &game->flow;
    if (dodge_is_in(flow, DODGE_STATE_CLOSED)) {
        return;
    }
    keep_place(flow, 0, game->world.arena.player);
    flow->data.foes = (uint8_t)game->world.foe_count;
    for (int i = 0; i < game->world.foe_count; i++) {
        keep_place(flow, i + 1, game->world.foes[i].position);
    }
    game->save_size = dodge_save(flow, game->save, sizeof game->save);
}

/* The foes arrive anew where they stood, which gives the player a moment to get ready. */
StatecLoad game_continue(Game *game, const void *save, size_t size)
{
    const Dodge *flow = &game->flow;
    const StatecLoad result = dodge_load(&game->flow, save, size);
    if (statec_loaded(result)) {
        world_reset(&game->world);
        game->world.time = flow->input.survived;
        game->world.arena.player = kept_place(flow, 0, PLAYER_RADIUS);
        for (int i = 0; i < flow->data.foes && i < MAX_FOES; i++) {
            world_add_foe(&game->world, kept_place(flow, i + 1, FOE_RADIUS));
        }
    }
    return result;
}
