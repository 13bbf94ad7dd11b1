/* A player for the headless mode. It sees the world, and acts only through the keys. */
#include "game.h"

#include <math.h>

typedef struct {
    float steer;
    bool jump, attack, dash;
} Plan;

/* The top of the highest rock at x, or a depth below the view. */
static float rock_at(float x)
{
    float top = 2 * VIEW_HEIGHT;
    for (int i = 0; i < LEDGES; i++) {
        const Ledge *ledge = &level_ledges[i];
        if (!ledge->plank && x >= ledge->left && x <= ledge->right) {
            top = fminf(top, ledge->top);
        }
    }
    return top;
}

static Plan travel(const Body *hero)
{
    const float x = hero->at.x;
    Plan plan = {.steer = 1};
    plan.jump = rock_at(x + 0.1f) > VIEW_HEIGHT || rock_at(x + 1.5f) < hero->at.y;
    for (int i = 0; i < THORNS; i++) {
        plan.jump |= x > level_thorns[i].left - 1.2f && x < level_thorns[i].left;
    }
    plan.dash = hero->velocity.y > 0 && rock_at(x) > VIEW_HEIGHT && rock_at(x + 2) > VIEW_HEIGHT;
    if (!hero->on_ground && rock_at(x - 0.3f) < VIEW_HEIGHT && rock_at(x + 2) > VIEW_HEIGHT &&
        hero->velocity.y > 0) {
        plan.steer = 0; /* land before the pit */
    }
    return plan;
}

static Plan fight(const Body *hero, const Foe *foe)
{
    const float way = foe->body.at.x - hero->at.x;
    const float towards = copysignf(1, way);
    const float gap = fabsf(way) - foe->body.size.x / 2;
    const bool leaping = foe_plays(foe, "leap");
    if (foe->post->kind == OGRE && foe->machine.ogre.show.armoured) {
        return (Plan){.steer = fabsf(way) < OGRE_REACH + 0.3f ? -towards : 0};
    }
    if (leaping || foe_plays(foe, "rush")) {
        const float inwards = copysignf(1, GATE + VIEW_WIDTH / 2 - hero->at.x);
        return (Plan){.steer = leaping ? (foe->clip_age < 0.5f ? inwards : 0) : towards,
                      .dash = !leaping && gap < 2 && foe->body.facing != towards};
    }
    return (Plan){.steer = gap > 1.6f || hero->facing != towards ? towards : 0,
                  .attack = gap < 1.9f};
}

static Plan choose(const World *world)
{
    const Body *hero = &world->player.body;
    Plan plan = travel(hero);
    for (int i = 0; i < POSTS; i++) {
        const Foe *foe = &world->foes[i];
        const Post *post = foe->post;
        const bool met = post->kind == WARDEN
                             ? world->gate_shut
                             : hero->at.x > post->left - 0.6f && hero->at.x < post->right + 1 &&
                                   fabsf(world->player.foothold.y - post->at.y) < 0.1f;
        if (foe->health > 0 && met) {
            plan = fight(hero, foe);
        }
    }
    for (int i = 0; i < SHOTS; i++) {
        const Shot *shot = &world->shots[i];
        const Vec soon = vec_add(shot->at, vec_scale(shot->velocity, 0.2f));
        plan.jump |= shot->kind > ARROW && body_touches(hero, soon, (Vec){0.6f, 0.6f});
    }
    return plan;
}

void autopilot(Game *game)
{
    const Platformer *flow = &game->flow;
    const Body *hero = &game->world.player.body;
    const Plan plan = flow->show.controls ? choose(&game->world) : (Plan){0};
    game_key(game, KEY_LEFT, plan.steer < 0);
    game_key(game, KEY_RIGHT, plan.steer > 0);
    /* Hold the jump while rising. Each other press needs a release before it. */
    const bool jump = game->held[KEY_JUMP] ? hero->velocity.y < 0 : plan.jump && hero->on_ground;
    game_key(game, KEY_JUMP, jump && flow->show.controls);
    game_key(game, KEY_ATTACK, plan.attack && !game->held[KEY_ATTACK]);
    game_key(game, KEY_DASH, plan.dash && !game->held[KEY_DASH]);
}
