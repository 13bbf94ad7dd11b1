/* The whole game with no SDL: the four machines in their world. */
#include "autopilot.h"
#include "game.h"
#include "suite.h"

#include <string.h>

enum {
    SEEDS = 6,
    LONGEST_ROUND_MS = 600000
};

static const Vec still = {0};
static Game game;

static void begin(uint32_t seed)
{
    game_start(&game, seed);
    dodge_on_confirm(&game.flow);
}

static void setup(void)
{
    begin(1);
}

static bool playing(void)
{
    return dodge_is_in(&game.flow, DODGE_STATE_PLAYING) && game.world.time < LONGEST_ROUND_MS;
}

static uint32_t play_round(uint32_t seed, bool dodging)
{
    for (begin(seed); playing();) {
        game_run_frame(&game, dodging ? autopilot_steer(&game.world) : still);
    }
    ck_assert(dodge_is_in(&game.flow, DODGE_STATE_BEST_TIME));
    ck_assert_uint_eq(game.flow.data.best, game.world.time);
    return game.world.time;
}

START_TEST(every_round_ends_and_dodging_makes_it_longer)
{
    uint32_t standing = 0;
    uint32_t dodging = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        standing += play_round(seed, false);
        dodging += play_round(seed, true);
    }
    ck_assert_uint_gt(dodging, standing * 3 / 2);
}
END_TEST

START_TEST(the_player_stays_in_the_arena_and_no_corner_is_safe)
{
    const Vec corner = {_i % 2 == 0 ? -1.0f : 1.0f, _i < 2 ? -1.0f : 1.0f};
    while (playing()) {
        game_run_frame(&game, game.world.time < 4000 ? corner : still);
    }
    const Vec player = game.world.arena.player;
    ck_assert_float_eq(player.x, corner.x < 0 ? PLAYER_RADIUS : SCREEN_WIDTH - PLAYER_RADIUS);
    ck_assert_float_eq(player.y,
                       corner.y < 0 ? ARENA_TOP + PLAYER_RADIUS : SCREEN_HEIGHT - PLAYER_RADIUS);
    ck_assert(dodge_is_in(&game.flow, DODGE_STATE_RESULT));
}
END_TEST

START_TEST(foes_appear_far_away_and_up_to_a_limit)
{
    World *world = &game.world;
    while (world->time < (MAX_FOES + 1) * NEW_FOE_MS) {
        const int before = world->foe_count;
        world_advance(world, still, 100);
        if (world->foe_count > before) {
            ck_assert_float_ge(foe_distance_to_player(&world->foes[before]), SAFE_DISTANCE);
        }
    }
    ck_assert_int_eq(world->foe_count, MAX_FOES);
}
END_TEST

START_TEST(a_foe_is_harmless_until_it_has_arrived)
{
    Arena *arena = &game.world.arena;
    Foe foe;
    foe_place(&foe, (FoeKind)_i, arena, arena->player);
    foe_advance(&foe, ARRIVAL_MS);
    ck_assert_int_eq(arena->damage, 0);
    foe_advance(&foe, FRAME_MS);
    ck_assert_int_eq(arena->damage, 1);
}
END_TEST

/* One foe faces the player. 300 ms after its warning, the player runs `escape`. */
static int damage_from_one_attack(FoeKind kind, Vec escape)
{
    Arena arena = {.player = ARENA_CENTRE};
    Foe foe;
    foe_place(&foe, kind, &arena, vec_step(arena.player, 0.0f, -4 * TILE));
    foe.age = ARRIVAL_MS;
    foe.heading = 0.0f;
    const char *warning = kind == FOE_SENTRY ? "Aim" : "Attack";
    while (strcmp(foe_state_name(&foe), warning) != 0) {
        foe_advance(&foe, FRAME_MS);
    }
    for (uint32_t ms = 0; ms < 1200; ms += FRAME_MS) {
        arena_move_player(&arena, ms < 300 ? still : escape, FRAME_MS);
        foe_advance(&foe, FRAME_MS);
        arena_move_shots(&arena, FRAME_MS);
    }
    return arena.damage;
}

START_TEST(every_attack_hurts_and_a_slow_sidestep_escapes_it)
{
    ck_assert_int_eq(damage_from_one_attack((FoeKind)_i, still), _i == FOE_HUNTER ? 2 : 1);
    ck_assert_int_eq(damage_from_one_attack((FoeKind)_i, (Vec){1, 1}), 0);
}
END_TEST

START_TEST(a_pause_changes_nothing_in_the_round)
{
    const uint32_t unpaused = play_round(2, true);
    for (begin(2); playing();) {
        dodge_on_pause(&game.flow);
        game_run_frame(&game, (Vec){1, 0});
        dodge_on_pause(&game.flow);
        game_run_frame(&game, autopilot_steer(&game.world));
    }
    ck_assert_uint_eq(game.world.time, unpaused);
}
END_TEST

START_TEST(a_saved_round_continues_with_a_pause)
{
    static Game later;
    for (int frame = 0; frame < 100; frame++) {
        game_run_frame(&game, (Vec){1, 0});
    }
    game_save(&game);
    dodge_on_close(&game.flow);
    game_save(&game);

    game_start(&later, 9);
    ck_assert_int_eq(game_continue(&later, game.save, game.save_size), STATEC_LOAD_EXACT);
    ck_assert(dodge_is_in(&later.flow, DODGE_STATE_PAUSED));
    ck_assert_uint_eq(later.world.time, game.world.time);
    ck_assert_int_eq(later.world.foe_count, game.world.foe_count);
    ck_assert_float_lt(vec_distance(later.world.arena.player, game.world.arena.player), 2);
    ck_assert_float_lt(vec_distance(later.world.foes[2].position, game.world.foes[2].position), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, every_round_ends_and_dodging_makes_it_longer);
    tcase_add_loop_test(tests, the_player_stays_in_the_arena_and_no_corner_is_safe, 0, 4);
    tcase_add_test(tests, foes_appear_far_away_and_up_to_a_limit);
    tcase_add_loop_test(tests, a_foe_is_harmless_until_it_has_arrived, 0, FOE_KINDS);
    tcase_add_loop_test(tests, every_attack_hurts_and_a_slow_sidestep_escapes_it, 0, FOE_KINDS);
    tcase_add_test(tests, a_pause_changes_nothing_in_the_round);
    tcase_add_test(tests, a_saved_round_continues_with_a_pause);
}
