#include "draw.h"

#include <math.h>

/* A number from 0 to 1 that is always the same for the same seed. */
static float noise(int seed)
{
    uint32_t bits = (uint32_t)seed * 2654435761U;
    bits = (bits ^ bits >> 15U) * 2246822519U;
    return (float)((bits ^ bits >> 13U) & 0xFFFFU) / 0x10000;
}

static void draw_peaks(Pen screen, float scroll, float spacing, float height, Ink ink)
{
    const int first = (int)floorf(scroll / spacing) - 2;
    for (int i = first; (float)(i - 2) * spacing < scroll + VIEW_WIDTH; i++) {
        const float x = ((float)i + 0.6f * noise(i + 50)) * spacing - scroll;
        const float tall = height * (0.6f + 0.4f * noise(i * 7 + (int)height));
        const Vec peak = {x, VIEW_HEIGHT - tall};
        pen_triangle(screen, peak, (Vec){x - tall, VIEW_HEIGHT}, (Vec){x + tall, VIEW_HEIGHT}, ink);
        pen_triangle(screen, peak, (Vec){x + tall / 4, VIEW_HEIGHT}, (Vec){x + tall, VIEW_HEIGHT},
                     ink_mix(ink, INK_PAPER, 0.05f));
    }
}

static void draw_firs(Pen screen, float scroll, Ink ink)
{
    const int first = (int)floorf(scroll / 1.7f) - 2;
    for (int i = first; i < first + 23; i++) {
        const float x = ((float)i + noise(i + 900)) * 1.7f - scroll;
        const float top = 9.5f + 3 * noise(i + 300);
        for (int tier = 0; tier < 5; tier++) {
            const float y = top + 0.9f * (float)tier;
            const float half = 0.6f + 0.28f * (float)tier;
            pen_triangle(screen, (Vec){x, y}, (Vec){x - half, y + 1.8f}, (Vec){x + half, y + 1.8f},
                         ink);
        }
    }
    pen_box(screen, 0, 14.8f, VIEW_WIDTH, VIEW_HEIGHT, ink);
}

void draw_backdrop(Pen screen, float camera, float time, float dawn)
{
    const Ink horizon = ink_mix(0x8A4A7C, 0xFFC877, dawn);
    pen_gradient(screen, 0, 0, VIEW_WIDTH, 13, ink_mix(0x110F2E, 0x4F8FD8, dawn), horizon);
    pen_box(screen, 0, 13, VIEW_WIDTH, 4, horizon);
    for (int i = 0; i < 70; i++) {
        const float y = 9 * noise(i + 100);
        const float light = (0.7f + 0.3f * sinf(2 * time + (float)i)) * (1 - y / 10) * (1 - dawn);
        pen_box(screen, VIEW_WIDTH * noise(i), y, 0.0625f, 0.0625f, ink_faded(INK_PAPER, light));
    }
    pen_glow(screen, 26.5f, 4.4f, 4.5f, ink_faded(0xB8B4FF, 0.3f * (1 - dawn)));
    pen_disc(screen, 26.5f, 4.4f, 1.2f, ink_faded(0xE6E3FF, 1 - dawn));
    pen_disc(screen, 26.1f, 4.1f, 0.25f, ink_faded(0xC9C4F0, 1 - dawn));
    pen_disc(screen, 26.9f, 4.85f, 0.33f, ink_faded(0xC9C4F0, 1 - dawn));
    pen_glow(screen, 15, 15 - 8 * dawn, 11, ink_faded(0xFFF2B0, 0.8f * dawn));
    pen_disc(screen, 15, 15 - 8 * dawn, 2.2f, ink_faded(0xFFF8D8, dawn));

    draw_peaks(screen, camera * 0.1f, 5.5f, 10.5f, ink_mix(0x46336E, 0xB9808F, dawn));
    draw_peaks(screen, camera * 0.22f + 40, 4, 7.5f, ink_mix(0x32285C, 0x86628A, dawn));
    draw_firs(screen, camera * 0.45f, ink_mix(0x211D45, 0x4B4A72, dawn));
    pen_gradient(screen, 0, 12.5f, VIEW_WIDTH, 4.5f, ink_faded(INK_NIGHT, 0), INK_NIGHT);
}

static void draw_ledge(Pen level, const Ledge *ledge, float camera)
{
    const float width = ledge->right - ledge->left;
    if (ledge->plank) {
        pen_box(level, ledge->left, ledge->top, width, 0.35f, 0x6B4636);
        pen_box(level, ledge->left, ledge->top, width, 0.12f, 0xB98255);
        pen_box(level, ledge->left + 0.3f, ledge->top + 0.35f, 0.3f, 0.2f, 0x452C2A);
        pen_box(level, ledge->right - 0.6f, ledge->top + 0.35f, 0.3f, 0.2f, 0x452C2A);
        return;
    }
    const float depth = VIEW_HEIGHT + 1 - ledge->top;
    pen_gradient(level, ledge->left, ledge->top, width, depth, 0x3B3558, 0x15122B);
    pen_box(level, ledge->left, ledge->top, width, 0.3f, 0x2F7A63);
    pen_box(level, ledge->left, ledge->top, width, 0.12f, 0x62C98B);
    const int last = (int)fminf(ledge->right, camera + VIEW_WIDTH + 1);
    for (int i = (int)fmaxf(ledge->left, camera - 1); i < last; i++) {
        const float x = (float)i + 0.5f * noise(i);
        const float y = ledge->top;
        pen_triangle(level, (Vec){x, y + 0.3f}, (Vec){x + 0.5f, y + 0.3f},
                     (Vec){x + 0.25f, y + 0.4f + 0.3f * noise(i + 7)}, 0x2F7A63);
        pen_triangle(level, (Vec){x, y}, (Vec){x + 0.16f, y},
                     (Vec){x + 0.15f, y - 0.35f * noise(i + 11)}, 0x62C98B);
        pen_box(level, x, y + 0.9f + (depth - 2) * noise(i + 23), 0.45f, 0.22f,
                ink_faded(0x6C6496, 0.25f));
    }
}

static void draw_flame(Pen level, Vec at, float light, float time)
{
    const float flicker = 0.06f * sinf(13 * time + at.x) + 0.04f * sinf(23 * time);
    pen_glow(level, at.x, at.y, light * (1 + flicker / 3), ink_faded(INK_FLAME, 0.32f));
    pen_disc(level, at.x, at.y, 0.2f, INK_FLAME);
    pen_triangle(level, (Vec){at.x - 0.19f, at.y - 0.05f}, (Vec){at.x + 0.19f, at.y - 0.05f},
                 (Vec){at.x + flicker, at.y - 0.5f - flicker}, INK_FLAME);
    pen_disc(level, at.x, at.y, 0.1f, INK_PAPER);
}

void draw_gem(Pen pen, Vec at, float turn)
{
    const Pen gem = pen_at(pen, at, (Vec){0.3f * (0.3f + 0.7f * fabsf(cosf(turn))), 0.4f});
    pen_triangle(gem, (Vec){0, -1}, (Vec){0, 1}, (Vec){-1, 0}, INK_GEM);
    pen_triangle(gem, (Vec){0, -1}, (Vec){0, 1}, (Vec){1, 0}, 0x2FB5C4);
}

static void draw_props(Pen level, const World *world, float time)
{
    for (int i = 0; i < HINTS; i++) {
        const Hint *hint = &level_hints[i];
        const float nearness = fminf(1, 3 - fabsf(hint->at.x - world->player.body.at.x) / 2.5f);
        if (nearness > 0) {
            pen_text(level, hint->at.x, hint->at.y, 2, 0.5f, ink_faded(INK_PAPER, 0.8f * nearness),
                     hint->text);
        }
    }
    for (int i = 0; i < THORNS; i++) {
        const Ledge *thorns = &level_thorns[i];
        for (int n = 0; n < (int)(2 * (thorns->right - thorns->left)); n++) {
            const Pen thorn =
                pen_at(level, (Vec){thorns->left + (float)n / 2, thorns->top}, (Vec){1, 1});
            pen_triangle(thorn, (Vec){0, 0}, (Vec){0.5f, 0}, (Vec){0.25f, -0.7f}, 0xD9D5F0);
            pen_triangle(thorn, (Vec){0.25f, 0}, (Vec){0.5f, 0}, (Vec){0.25f, -0.7f}, 0x8F89B8);
        }
    }
    for (int i = 0; i < TORCHES; i++) {
        const Vec at = level_torches[i];
        pen_box(level, at.x - 0.07f, at.y - 1.4f, 0.14f, 1.4f, 0x6B4636);
        pen_box(level, at.x - 0.22f, at.y - 1.5f, 0.44f, 0.2f, 0x8F89B8);
        draw_flame(level, (Vec){at.x, at.y - 1.7f}, TORCH_LIGHT, time);
    }
    for (int i = 0; i < LANTERNS; i++) {
        const Pen post = pen_at(level, level_lanterns[i], (Vec){1, 1});
        pen_box(post, -0.08f, -2.9f, 0.16f, 2.9f, 0x77709F);
        pen_box(post, -0.08f, -2.9f, 0.75f, 0.12f, 0x77709F);
        pen_box(post, 0.3f, -2.45f, 0.6f, 0.75f, INK_NIGHT);
        pen_box(post, 0.25f, -1.72f, 0.7f, 0.1f, 0x77709F);
        pen_triangle(post, (Vec){0.18f, -2.4f}, (Vec){1.02f, -2.4f}, (Vec){0.6f, -2.82f}, 0x77709F);
        if (i <= world->lantern) {
            draw_flame(post, (Vec){0.6f, -1.95f}, 3, time);
        }
    }
    for (int i = 0; i < GEMS; i++) {
        if (!(world->gems >> i & 1U)) {
            const Vec at = {level_gems[i].x, level_gems[i].y + 0.12f * sinf(3 * time + (float)i)};
            pen_glow(level, at.x, at.y, 0.9f, ink_faded(INK_GEM, 0.3f));
            draw_gem(level, at, 2 * time + (float)i);
        }
    }
}

/* The ruined columns of the hall, and its gate. */
static void draw_hall(Pen level, const World *world)
{
    const Ink stone = ink_mix(0x2B2650, 0x7A6A8E, world->dawn);
    for (int i = 0; i < 4; i++) {
        const float x = GATE + 6.4f + 5.33f * (float)i;
        const float top = 4.5f + 4 * noise(i + 2);
        pen_box(level, x, top, 1.2f, FLOOR - top, stone);
        pen_box(level, x + 0.85f, top, 0.2f, FLOOR - top, ink_mix(stone, INK_PAPER, 0.08f));
        pen_box(level, x - 0.25f, top - 0.4f, 1.7f, 0.4f, stone);
        pen_box(level, x - 0.25f, FLOOR - 0.4f, 1.7f, 0.4f, stone);
    }
    for (int bar = 0; bar < 3; bar++) {
        pen_box(level, GATE + 0.12f + 0.3f * (float)bar, 9, 0.14f, 0.6f + 4.4f * world->gate,
                0x9A94C0);
    }
    pen_gradient(level, GATE, -1, 1, 10, 0x15122B, 0x3B3558);
    pen_box(level, GATE - 0.2f, 8.7f, 1.4f, 0.4f, 0x55507A);
}

static void draw_shot(Pen level, const Shot *shot, float time)
{
    const Vec at = shot->at;
    if (shot->kind == ARROW) {
        const Vec tail = vec_add(at, vec_scale(shot->velocity, -0.07f));
        pen_line(level, tail, at, 0.08f, INK_PAPER);
        pen_disc(level, at.x, at.y, 0.1f, INK_CLOAK);
        return;
    }
    pen_glow(level, at.x, at.y, 1.4f, ink_faded(INK_MAGIC, 0.55f));
    if (shot->kind == BOLT) {
        pen_disc(level, at.x, at.y, 0.33f, INK_MAGIC);
        pen_disc(level, at.x, at.y, 0.18f, INK_PAPER);
    } else {
        const Vec scale = {copysignf(1, shot->velocity.x), 1 + 0.12f * sinf(40 * time)};
        const Pen wave = pen_at(level, (Vec){at.x, FLOOR}, scale);
        pen_triangle(wave, (Vec){-1.2f, 0}, (Vec){0.4f, 0}, (Vec){0.2f, -0.9f}, INK_MAGIC);
        pen_triangle(wave, (Vec){-0.3f, 0}, (Vec){0.3f, 0}, (Vec){0.18f, -0.5f}, INK_PAPER);
    }
}

void draw_world(Pen screen, const World *world)
{
    static const Ink spark_inks[] = {
        [DUST] = INK_MUTED, [EMBER] = INK_FLAME, [GLINT] = INK_GEM, [MAGIC] = INK_MAGIC};
    const float time = world->time;
    const float shake = world->shake * world->shake;
    const Vec corner = {shake * sinf(90 * time) - world->camera, shake * cosf(70 * time) / 2};
    const Pen level = pen_at(screen, corner, (Vec){1, 1});

    draw_backdrop(screen, world->camera, time, world->dawn);
    draw_hall(level, world);
    /* Last first, so that the ground covers the foot of a rock on it. */
    for (int i = LEDGES - 1; i >= 0; i--) {
        draw_ledge(level, &level_ledges[i], world->camera);
    }
    draw_props(level, world, time);
    for (int i = 0; i < POSTS; i++) {
        if (world->foes[i].health > 0) {
            draw_foe(level, &world->foes[i], time);
        }
    }
    draw_player(level, &world->player, time);
    for (int i = 0; i < SHOTS; i++) {
        if (world->shots[i].kind != NO_SHOT) {
            draw_shot(level, &world->shots[i], time);
        }
    }
    for (int i = 0; i < SPARKS; i++) {
        const Spark *spark = &world->sparks[i];
        if (spark->life > 0) {
            const float size = 0.05f + 0.3f * spark->life;
            pen_box(level, spark->at.x - size / 2, spark->at.y - size / 2, size, size,
                    ink_faded(spark_inks[spark->kind], fminf(1, 4 * spark->life)));
        }
    }
}
