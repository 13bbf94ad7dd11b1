#include "draw.h"

SDL_Color foe_color(FoeKind kind)
{
    const SDL_Color colors[FOE_KINDS] = {AMBER, RED, BLUE};
    return colors[kind];
}

void draw_floor(SDL_Renderer *out)
{
    fill_box(out, (SDL_FRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, FLOOR);
    for (int x = TILE; x < SCREEN_WIDTH; x += TILE) {
        fill_box(out, (SDL_FRect){(float)x, 0, 1, SCREEN_HEIGHT}, GRID);
    }
    for (int y = TILE; y < SCREEN_HEIGHT; y += TILE) {
        fill_box(out, (SDL_FRect){0, (float)y, SCREEN_WIDTH, 1}, GRID);
    }
}

/* Each kind has a shape of its own, for players who cannot tell the colours apart. */
void draw_body(SDL_Renderer *out, FoeKind kind, Vec at, float heading)
{
    const SDL_Color color = foe_color(kind);
    switch (kind) {
    case FOE_ENEMY:
        fill_polygon(out, at, FOE_RADIUS + 4, 3, heading, color);
        fill_circle(out, vec_step(at, heading, 4), 3.5f, NIGHT);
        break;
    case FOE_HUNTER:
        fill_polygon(out, at, FOE_RADIUS + 4, 4, heading, color);
        fill_polygon(out, at, FOE_RADIUS + 4, 4, heading + FULL_TURN / 8, color);
        fill_circle(out, vec_step(at, heading - 0.8f, 7), 3, NIGHT);
        fill_circle(out, vec_step(at, heading + 0.8f, 7), 3, NIGHT);
        break;
    default:
        fill_polygon(out, at, FOE_RADIUS + 2, 6, 0, color);
        fill_circle(out, at, 9, NIGHT);
        fill_beam(out, at, heading, FOE_RADIUS + 12, 7, WHITE);
        fill_circle(out, at, 5, WHITE);
        break;
    }
}

static void draw_sight(SDL_Renderer *out, const Foe *foe, Sight sight)
{
    const SDL_Color color = faded(foe_color(foe->kind), 0.25f);
    fill_cone(out, foe->position, foe->heading, sight.half_angle, sight.range, color);
}

static void draw_enemy_warning(SDL_Renderer *out, const Foe *foe)
{
    const Enemy *enemy = &foe->machine.enemy;
    if (enemy->show.idle || enemy->show.walking) {
        draw_sight(out, foe, ENEMY_SIGHT);
    }
    if (enemy->show.attacking) {
        const float length = enemy->data.lunging ? -foe->speed / 6 : LUNGE_REACH;
        fill_beam(out, foe->position, foe->heading, length, 2 * FOE_RADIUS, faded(AMBER, 0.55f));
    }
}

static void draw_hunter_warning(SDL_Renderer *out, const Foe *foe)
{
    const Hunter *hunter = &foe->machine.hunter;
    if (hunter->show.angry) {
        fill_circle(out, foe->position, FOE_RADIUS + 11, faded(RED, 0.25f));
    }
    if (hunter->show.claws) {
        /* After the blow, the next timer is the end of the attack. */
        const float glow = foe->struck ? 1.5f * seconds(hunter_next_due(hunter)) : 0.14f;
        fill_circle(out, foe->position, foe->danger_radius, faded(RED, glow));
        fill_ring(out, foe->position, foe->danger_radius, 2, faded(RED, foe->struck ? glow : 1));
    }
}

static void draw_sentry_warning(SDL_Renderer *out, const Foe *foe)
{
    const Sentry *sentry = &foe->machine.sentry;
    if (sentry->show.searchlight) {
        draw_sight(out, foe, SENTRY_SIGHT);
    }
    if (sentry->show.laser) {
        fill_beam(out, foe->position, foe->heading, SCREEN_HEIGHT, 3, BLUE);
    }
}

/* Every attack is announced on the floor before it can hurt. */
static void draw_warning(SDL_Renderer *out, const Foe *foe)
{
    switch (foe->kind) {
    case FOE_ENEMY: draw_enemy_warning(out, foe); break;
    case FOE_HUNTER: draw_hunter_warning(out, foe); break;
    default: draw_sentry_warning(out, foe); break;
    }
}

static void draw_foe(SDL_Renderer *out, const Foe *foe)
{
    draw_body(out, foe->kind, foe->position, foe->heading);
}

static void draw_state(SDL_Renderer *out, const Foe *foe)
{
    const char *name = foe_state_name(foe);
    const float half = text_width(name, 2) / 2 + 4;
    const bool room_above = foe->position.y > ARENA_TOP + 46;
    const Vec at = {clamp(foe->position.x, half, SCREEN_WIDTH - half),
                    foe->position.y + (room_above ? -41.0f : 27.0f)};
    fill_box(out, (SDL_FRect){at.x - half, at.y - 3, 2 * half, 20}, faded(NIGHT, 0.7f));
    draw_centred(out, at, 2, foe_color(foe->kind), name);
}

static void draw_player(SDL_Renderer *out, Vec at, bool shielded)
{
    fill_circle(out, at, PLAYER_RADIUS + 6, faded(GREEN, 0.2f));
    fill_circle(out, at, PLAYER_RADIUS, GREEN);
    fill_circle(out, at, 4, WHITE);
    if (shielded) {
        fill_ring(out, at, PLAYER_RADIUS + 12, 3, WHITE);
    }
}

static void draw_arrival(SDL_Renderer *out, const Foe *foe)
{
    const float left = 1.0f - (float)foe->age / ARRIVAL_MS;
    fill_ring(out, foe->position, FOE_RADIUS + 30 * left, 3, foe_color(foe->kind));
}

static void draw_layer(SDL_Renderer *out, const World *world, bool arrived,
                       void (*draw)(SDL_Renderer *, const Foe *))
{
    for (int i = 0; i < world->foe_count; i++) {
        if (foe_has_arrived(&world->foes[i]) == arrived) {
            draw(out, &world->foes[i]);
        }
    }
}

void draw_world(SDL_Renderer *out, const World *world, bool shielded)
{
    draw_layer(out, world, true, draw_warning);
    draw_layer(out, world, true, draw_state);
    draw_layer(out, world, false, draw_arrival);
    draw_layer(out, world, true, draw_foe); /* last, so that no label hides a danger */
    for (int i = 0; i < world->arena.shot_count; i++) {
        const Shot *shot = &world->arena.shots[i];
        fill_beam(out, shot->position, shot->heading, -30, 2 * SHOT_RADIUS, BLUE);
        fill_circle(out, shot->position, SHOT_RADIUS + 1, WHITE);
    }
    draw_player(out, world->arena.player, shielded);
}
