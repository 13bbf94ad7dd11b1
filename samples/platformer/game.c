#include "game.h"

#include "save_file.h"

#include <SDL.h>
#include <stdio.h>

static World *world_of(Platformer *self)
{
    return &((Game *)self)->world;
}

static float steering(const Game *game)
{
    return game->flow.show.controls ? (float)(game->held[KEY_RIGHT] - game->held[KEY_LEFT]) : 0;
}

void platformer_host_new_world(Platformer *self)
{
    world_init(world_of(self));
    ((Game *)self)->saved_at = 0;
}

void platformer_host_restore_world(Platformer *self)
{
    World *world = world_of(self);
    world_init(world);
    /* Another version of the level may have had more lanterns. */
    const int lantern = self->input.lantern;
    world->lantern = lantern >= 0 && lantern < LANTERNS ? lantern : 0;
    world->gems = self->input.gems;
    world->slain = self->input.slain;
    world->played = self->input.played;
    world_populate(world, (Vec){self->input.x, self->input.y}, self->input.health,
                   self->input.warden_health);
}

void platformer_host_respawn(Platformer *self)
{
    World *world = world_of(self);
    world_populate(world, level_lanterns[world->lantern], HERO_HEALTH, WARDEN_HEALTH);
}

void platformer_host_shut_gate(Platformer *self, bool shut)
{
    world_of(self)->gate_shut = shut;
}

void platformer_host_step_world(Platformer *self, uint32_t dt)
{
    const Game *game = (Game *)self;
    World *world = world_of(self);
    Player *player = &world->player;
    player->steer = steering(game);
    player->machine.input.jump_held = game->held[KEY_JUMP];
    if (world_step(world, dt)) {
        platformer_on_lantern_lit(self);
    }
    self->input.at_gate = player->body.at.x > GATE + 4;
    self->input.hero_dead = hero_is_in(&player->machine, HERO_STATE_DEAD);
    self->input.warden_dead = (world->slain >> WARDEN_POST & 1U) != 0;
}

void platformer_host_step_warden(Platformer *self, uint32_t dt)
{
    World *world = world_of(self);
    if (world->freeze <= 0) {
        foe_step(&world->foes[WARDEN_POST], (float)dt / 1000);
    }
}

void platformer_host_wake_warden(Platformer *self)
{
    foe_play(&world_of(self)->foes[WARDEN_POST], "roar");
}

void platformer_host_request_save(Platformer *self)
{
    ((Game *)self)->save_wanted = true;
}

static void save(Game *game)
{
    const World *world = &game->world;
    Platformer *flow = &game->flow;
    /* A save has no velocities, so it holds the last firm ground and not a place in a jump. */
    flow->input.x = world->player.foothold.x;
    flow->input.y = world->player.foothold.y;
    flow->input.health = world->player.machine.data.health;
    flow->input.warden_health = world->foes[WARDEN_POST].health;
    flow->input.lantern = world->lantern;
    flow->input.gems = world->gems;
    flow->input.slain = world->slain;
    flow->input.played = world->played;

    unsigned char bytes[PLATFORMER_SAVE_SIZE];
    const size_t size = platformer_save(flow, bytes, sizeof bytes);
    const bool written = write_save_file(game->save_path, bytes, size);
    SDL_strlcpy(game->save_problem, written ? "" : SDL_GetError(), sizeof game->save_problem);
    flow->input.has_save |= written;
}

/* Returns NULL, or else why the file was refused, and then the machine is as it was. */
static const char *load_file(Game *game, const char *path)
{
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    if (bytes == NULL) {
        return "cannot be read";
    }
    const StatecLoad result = platformer_load(&game->flow, bytes, size);
    SDL_free(bytes);
    if (statec_loaded(result)) {
        return NULL;
    }
    return result == STATEC_LOAD_CORRUPT ? "is damaged, or is not a save"
                                         : "is from another game or version";
}

static void set_refusal(Game *game, const char *refusal)
{
    game->refusal = refusal;
    game->save_problem[0] = '\0';
    if (refusal != NULL) {
        (void)snprintf(game->save_problem, sizeof game->save_problem,
                       "%s %s; remove it to save games again", game->save_path, refusal);
    }
}

/* Looks whether there is a file, and whether it would load. */
static void check_file(Game *game)
{
    SDL_RWops *file = SDL_RWFromFile(game->save_path, "rb");
    game->flow.input.has_save = file != NULL;
    if (file == NULL) {
        set_refusal(game, NULL);
        return;
    }
    SDL_RWclose(file);
    Game trial;
    platformer_init(&trial.flow);
    set_refusal(game, load_file(&trial, game->save_path));
}

/* A machine cannot be saved or loaded from its own action, so this follows each step. */
static void serve_files(Game *game)
{
    if (game->save_wanted && game->save_path != NULL) {
        game->saved_at = game->world.played;
        check_file(game);
        if (game->refusal == NULL) { /* a file that is refused may be precious to someone */
            save(game);
        }
    }
    game->save_wanted = false;
    if (platformer_is_in(&game->flow, PLATFORMER_STATE_LOADING)) {
        set_refusal(game, load_file(game, game->save_path));
        if (game->refusal != NULL) {
            platformer_on_load_failed(&game->flow);
        }
    }
}

void game_init(Game *game, const char *save_path)
{
    *game = (Game){.save_path = save_path};
    world_init(&game->world);
    platformer_init(&game->flow);
    if (save_path != NULL) {
        check_file(game);
    }
    platformer_start(&game->flow);
}

void game_key(Game *game, Key key, bool down)
{
    const bool pressed = down && !game->held[key];
    game->held[key] = down;
    if (!pressed) {
        return;
    }

    Platformer *flow = &game->flow;
    Hero *hero = &game->world.player.machine;
    if (key == KEY_BACK) {
        platformer_on_back(flow);
    } else if (!flow->show.controls) {
        if (key == KEY_UP || key == KEY_DOWN) {
            platformer_on_move(flow, key == KEY_UP ? -1 : 1);
        } else if (key == KEY_CONFIRM || key == KEY_JUMP) {
            platformer_on_confirm(flow);
        }
    } else if (key == KEY_JUMP) {
        hero_on_jump(hero);
    } else if (key == KEY_ATTACK) {
        hero_on_attack(hero);
    } else if (key == KEY_DASH) {
        game->world.player.steer = steering(game); /* it may be newer than the last frame */
        hero_on_dash(hero);
    }
    serve_files(game);
}

void game_tap(Game *game, Key key)
{
    game_key(game, key, true);
    game_key(game, key, false);
}

void game_frame(Game *game)
{
    game->clock += FRAME_MS;
    platformer_update(&game->flow, FRAME_MS);
    serve_files(game);
}

void game_pause(Game *game)
{
    platformer_on_pause(&game->flow);
    serve_files(game);
}
