/* The hero and the monsters. Each is drawn facing right, with its feet at the origin. */
#include "draw.h"

#include <math.h>

static void draw_legs(Pen pen, const Body *body, float hip, float width, float time, Ink ink)
{
    const float pace = fminf(fabsf(body->velocity.x) / 3, 1);
    const float stride =
        body->on_ground ? 0.7f * hip * pace * sinf(time * 11 / sqrtf(hip)) : hip / 2;
    const float apart = 0.8f * width;
    pen_line(pen, (Vec){-apart, -hip}, (Vec){-apart - stride, 0}, width, ink);
    pen_line(pen, (Vec){apart, -hip}, (Vec){apart + stride, 0}, width, ink);
}

static void draw_hero(Pen pen, const Player *player, float time)
{
    const float wind = fminf(fabsf(player->body.velocity.x) / 9, 1);
    const float lift = clamp(player->body.velocity.y / 50, -0.2f, 0.4f);
    const Vec neck = {0, -0.9f};
    const Vec scarf = {-0.4f - 0.5f * wind, -0.6f - 0.3f * wind - lift + 0.08f * sinf(12 * time)};
    draw_legs(pen, &player->body, 0.36f, 0.15f, time, 0xC9C4F0);
    pen_triangle(pen, (Vec){0, -0.95f}, (Vec){0, -0.7f}, scarf, INK_FLAME);
    pen_triangle(pen, (Vec){0.05f, -1.25f}, (Vec){-0.42f - 0.15f * wind, -0.27f},
                 (Vec){0.38f, -0.27f}, INK_CLOAK);
    pen_triangle(pen, neck, (Vec){0.1f, -1.38f}, (Vec){-0.5f, -1.42f}, INK_CLOAK);
    pen_disc(pen, 0.02f, -1.08f, 0.33f, INK_CLOAK);
    pen_disc(pen, 0.11f, -1.06f, 0.22f, 0xFFE2B8);
    pen_box(pen, 0.06f, -1.14f, 0.06f, 0.13f, INK_NIGHT);
    pen_box(pen, 0.21f, -1.14f, 0.06f, 0.13f, INK_NIGHT);
}

static void draw_sword(Pen pen, float age)
{
    const Vec hand = {0.25f, -0.65f};
    if (age > 0.22f) {
        pen_line(pen, hand, vec_step(hand, -0.7f, 0.7f), 0.08f, INK_PAPER);
        return;
    }
    const float sweep = fminf(age / 0.08f, 1) * 2.1f;
    const float opacity = fminf(1, (0.22f - age) * 9);
    for (int i = 0; i < 10; i++) {
        const float share = (float)i / 10;
        const float angle = sweep * share - 1.6f;
        const float next = angle + sweep / 10;
        const Ink ink = ink_faded(INK_PAPER, opacity * (0.2f + 0.7f * share));
        const Vec inner = vec_step(hand, next, 1.65f - 0.8f * share);
        pen_triangle(pen, vec_step(hand, angle, 1.75f), vec_step(hand, next, 1.75f), inner, ink);
        pen_triangle(pen, vec_step(hand, angle, 1.75f), vec_step(hand, angle, 1.73f - 0.8f * share),
                     inner, ink);
    }
    pen_line(pen, hand, vec_step(hand, sweep - 1.6f, 1.2f), 0.1f, INK_PAPER);
}

void draw_player(Pen level, const Player *player, float time)
{
    const Hero *hero = &player->machine;
    const Body *body = &player->body;
    if (hero_is_in(hero, HERO_STATE_DEAD)) {
        return;
    }
    pen_glow(level, body->at.x, body->at.y - 0.7f, 2.6f, ink_faded(INK_FLAME, 0.16f));
    const Vec scale = {body->facing * (1 - player->stretch), 1 + player->stretch};
    Pen pen = pen_at(level, body->at, scale);
    for (int i = 1; hero->show.dashing && i <= 3; i++) {
        Pen ghost = pen_at(pen, (Vec){-0.5f * (float)i, 0}, (Vec){1, 1});
        ghost.flash = 0.6f;
        ghost.opacity = 0.4f / (float)i;
        draw_hero(ghost, player, time);
    }
    pen.flash = hero->show.blinking && sinf(40 * time) > 0 ? 0.75f : 0;
    draw_hero(pen, player, time);
    draw_sword(pen_at(level, body->at, (Vec){body->facing, 1}), player->swing_age);
}

/* A club rises during the wind-up, and is down after the blow. */
static void draw_club(Pen pen, const Foe *foe, Vec hand, float length, float wind_up)
{
    float angle = -0.6f;
    if (foe_plays(foe, "wind up")) {
        angle -= 1.9f * fminf(foe->clip_age / wind_up, 1);
    } else if (foe_plays(foe, "clang")) {
        angle = -2.5f;
    } else if (foe_plays(foe, "recover")) {
        angle = 0.45f;
    }
    const Vec head = vec_step(hand, angle, length);
    pen_line(pen, hand, head, length / 7, 0xB98255);
    pen_disc(pen, head.x, head.y, length / 4.5f, 0xB98255);
}

static void draw_goblin(Pen pen, const Foe *foe, float time)
{
    const Ink skin = 0x8FD14F;
    draw_legs(pen, &foe->body, 0.3f, 0.13f, time, 0x5E9A3A);
    pen_box(pen, -0.25f, -0.65f, 0.5f, 0.42f, 0x6B4636);
    pen_triangle(pen, (Vec){0, -1}, (Vec){0, -0.7f}, (Vec){-0.72f, -1.15f}, skin);
    pen_triangle(pen, (Vec){0.1f, -1}, (Vec){0.1f, -0.7f}, (Vec){0.7f, -1.15f}, skin);
    pen_disc(pen, 0.03f, -0.85f, 0.32f, skin);
    pen_box(pen, 0, -0.95f, 0.1f, 0.11f, 0xB01818);
    pen_box(pen, 0.19f, -0.95f, 0.1f, 0.11f, 0xB01818);
    if (!foe_plays(foe, "flee")) {
        draw_club(pen, foe, (Vec){0.25f, -0.45f}, 0.85f, 0.35f);
    }
}

static void draw_ogre(Pen pen, const Foe *foe, float time)
{
    const bool armoured = foe->machine.ogre.show.armoured;
    const Ink skin = armoured ? 0xAEB9D6 : 0xC98B6B;
    if (armoured) {
        pen_glow(pen, 0, -1.2f, 2.2f, ink_faded(INK_GEM, 0.4f));
        pen_box(pen, -OGRE_REACH, -0.1f, 2 * OGRE_REACH, 0.16f, INK_CLOAK);
    }
    draw_legs(pen, &foe->body, 0.65f, 0.42f, time, ink_mix(skin, INK_NIGHT, 0.3f));
    pen_disc(pen, 0, -1.3f, 0.88f, skin);
    pen_disc(pen, 0.2f, -1.15f, 0.52f, ink_mix(skin, INK_PAPER, 0.25f));
    pen_box(pen, -0.72f, -0.8f, 1.44f, 0.38f, 0x6B4636);
    pen_disc(pen, 0.3f, -2.15f, 0.43f, skin);
    pen_box(pen, 0.28f, -2.3f, 0.11f, 0.1f, INK_NIGHT);
    pen_box(pen, 0.52f, -2.3f, 0.11f, 0.1f, INK_NIGHT);
    pen_triangle(pen, (Vec){0.25f, -1.9f}, (Vec){0.39f, -1.9f}, (Vec){0.3f, -2.14f}, INK_PAPER);
    pen_triangle(pen, (Vec){0.52f, -1.9f}, (Vec){0.66f, -1.9f}, (Vec){0.62f, -2.14f}, INK_PAPER);
    draw_club(pen, foe, (Vec){0.7f, -1.2f}, 1.7f, 1.1f);
}

static void draw_archer(Pen pen, const Foe *foe, float time)
{
    const Ink robe = 0x5B8FE0;
    const bool drawing = foe_plays(foe, "draw") || foe_plays(foe, "draw again");
    draw_legs(pen, &foe->body, 0.4f, 0.12f, time, 0xC9C4F0);
    pen_triangle(pen, (Vec){0, -1.75f}, (Vec){-0.4f, -0.3f}, (Vec){0.36f, -0.3f}, robe);
    pen_disc(pen, 0, -1.25f, 0.3f, robe);
    pen_disc(pen, 0.09f, -1.23f, 0.19f, INK_NIGHT);
    pen_box(pen, 0.06f, -1.28f, 0.18f, 0.07f, foe_plays(foe, "idle") ? INK_MUTED : INK_FLAME);

    const Vec centre = {0.1f, -0.9f};
    const Vec nock = {0.37f - (drawing ? fminf(foe->clip_age * 2, 0.4f) : 0), -0.9f};
    for (int i = 0; i < 6; i++) {
        const float angle = -1.1f + (float)i * 2.2f / 6;
        pen_line(pen, vec_step(centre, angle, 0.6f), vec_step(centre, angle + 2.2f / 6, 0.6f),
                 0.09f, 0xB98255);
    }
    pen_line(pen, vec_step(centre, -1.1f, 0.6f), nock, 0.04f, INK_PAPER);
    pen_line(pen, vec_step(centre, 1.1f, 0.6f), nock, 0.04f, INK_PAPER);
    if (drawing) {
        pen_line(pen, nock, vec_step(nock, 0, 0.9f), 0.07f, INK_PAPER);
    }
}

static void draw_warden(Pen pen, const Foe *foe, float time)
{
    const Warden *warden = &foe->machine.warden;
    const bool casting = foe_plays(foe, "raise") || foe_plays(foe, "cast");
    const bool charging = foe_plays(foe, "paw") || warden->show.rushing;
    const bool dazed = foe_plays(foe, "crash");
    const Ink fire = foe->health <= WARDEN_HEALTH / 2 ? 0xFF5A4A : INK_MAGIC;
    const Ink steel = 0x9692C8;
    const float squash = foe_plays(foe, "crouch") || dazed ? fminf(foe->clip_age, 0.2f) : 0;
    const float tremble = warden->show.warning ? 0.05f * sinf(70 * time) : 0;
    pen = pen_at(pen, (Vec){tremble, 0}, (Vec){1 + squash / 2, 1 - squash});

    pen_glow(pen, 0, -1.7f, 3.4f, ink_faded(fire, warden->show.warning ? 0.65f : 0.22f));
    pen_triangle(pen, (Vec){0.2f, -2.8f}, (Vec){-1.6f - 0.1f * sinf(3 * time), -0.2f},
                 (Vec){0.5f, -0.3f}, 0x8A2A62);
    draw_legs(pen, &foe->body, 1, 0.48f, time, 0x6863A0);
    pen_triangle(pen, (Vec){-1.05f, -2.5f}, (Vec){1.05f, -2.5f}, (Vec){0, -0.85f}, steel);
    pen_box(pen, -0.55f, -2, 1.1f, 0.9f, steel);
    pen_box(pen, -0.65f, -1.2f, 1.3f, 0.35f, 0x353060);
    pen_disc(pen, -0.9f, -2.35f, 0.45f, 0xA5A1D0);
    pen_disc(pen, 0.9f, -2.35f, 0.45f, 0xA5A1D0);
    pen_glow(pen, 0, -1.85f, 0.8f, ink_faded(INK_FLAME, 0.8f));
    pen_disc(pen, 0, -1.85f, 0.23f, 0xFFF2B0);

    const Pen head = pen_at(pen, charging ? (Vec){0.6f, -2.2f} : (Vec){0.1f, -2.5f}, (Vec){1, 1});
    pen_triangle(head, (Vec){-0.4f, -0.3f}, (Vec){-0.2f, -0.7f}, (Vec){-0.9f, -1.25f}, INK_PAPER);
    pen_triangle(head, (Vec){0.4f, -0.3f}, (Vec){0.2f, -0.7f}, (Vec){0.9f, -1.25f}, INK_PAPER);
    pen_box(head, -0.42f, -0.75f, 0.84f, 0.8f, 0x6863A0);
    pen_box(head, -0.2f, -0.48f, 0.62f, 0.15f, dazed || foe_plays(foe, "idle") ? INK_NIGHT : fire);
    for (int i = 0; dazed && i < 3; i++) {
        const float angle = 6 * time + 2.1f * (float)i;
        pen_disc(head, 0.8f * cosf(angle), 0.2f * sinf(angle) - 1.3f, 0.11f, INK_FLAME);
    }

    const Vec hand = {1.2f, casting ? -2 : -1.5f};
    const float angle = charging ? 0 : -1.5f;
    pen_line(pen, (Vec){0.9f, -2.3f}, hand, 0.36f, steel);
    pen_line(pen, (Vec){-0.95f, -2.3f}, (Vec){-1.1f, -1.4f}, 0.36f, steel);
    pen_disc(pen, -1.1f, -1.3f, 0.27f, 0xA5A1D0);
    pen_disc(pen, hand.x, hand.y, 0.27f, 0xA5A1D0);
    const Vec tip = vec_step(hand, angle, charging ? 0.7f : 1.5f);
    pen_line(pen, vec_step(hand, angle, -1.4f), tip, 0.14f, 0xA5A1D0);
    pen_glow(pen, tip.x, tip.y, casting ? 1.6f : 0.7f, ink_faded(fire, 0.7f));
    pen_disc(pen, tip.x, tip.y, casting ? 0.38f : 0.24f, fire);
}

void draw_foe(Pen level, const Foe *foe, float time)
{
    const Body *body = &foe->body;
    const float breath = 0.02f * sinf(3 * time + foe->post->at.x);
    Pen pen = pen_at(level, body->at, (Vec){body->facing, 1 + breath});
    pen.flash = foe->flash > 0 ? 0.8f : 0;
    switch (foe->post->kind) {
    case GOBLIN: draw_goblin(pen, foe, time); break;
    case OGRE: draw_ogre(pen, foe, time); break;
    case ARCHER: draw_archer(pen, foe, time); break;
    case WARDEN: draw_warden(pen, foe, time); break;
    }
}
