#include "pen.h"

#include "font.h"

Ink ink_mix(Ink from, Ink to, float share)
{
    Ink mixed = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const float a = (float)(from >> shift & 0xFFU);
        const float b = (float)(to >> shift & 0xFFU);
        mixed |= (Ink)lroundf(a + (b - a) * share) << shift;
    }
    return mixed;
}

Ink ink_faded(Ink ink, float opacity)
{
    return ink_mix(ink | 0xFF000000U, ink, opacity);
}

static SDL_Color color(Pen pen, Ink ink)
{
    ink = ink_faded(ink_mix(ink, ink | 0xFFFFFFU, pen.flash), pen.opacity);
    return (SDL_Color){(Uint8)(ink >> 16U), (Uint8)(ink >> 8U), (Uint8)ink, (Uint8)(~ink >> 24U)};
}

static Vec place(Pen pen, Vec at)
{
    return vec_add(pen.origin, (Vec){at.x * pen.scale.x, at.y * pen.scale.y});
}

/* Circles stay round in a figure that is stretched. */
static float pixels(Pen pen, float length)
{
    return length * (fabsf(pen.scale.x) + fabsf(pen.scale.y)) / 2;
}

Pen pen_on(SDL_Renderer *out)
{
    return (Pen){.out = out, .scale = {TILE, TILE}, .opacity = 1};
}

Pen pen_at(Pen pen, Vec origin, Vec scale)
{
    pen.origin = place(pen, origin);
    pen.scale = (Vec){pen.scale.x * scale.x, pen.scale.y * scale.y};
    return pen;
}

void pen_box(Pen pen, float x, float y, float width, float height, Ink ink)
{
    pen_gradient(pen, x, y, width, height, ink, ink);
}

void pen_gradient(Pen pen, float x, float y, float width, float height, Ink top, Ink bottom)
{
    const Vec at = place(pen, (Vec){x, y});
    const SDL_FRect box = {at.x, at.y, width * pen.scale.x, height * pen.scale.y};
    fill_gradient(pen.out, box, color(pen, top), color(pen, bottom));
}

void pen_triangle(Pen pen, Vec a, Vec b, Vec c, Ink ink)
{
    fill_triangle(pen.out, place(pen, a), place(pen, b), place(pen, c), color(pen, ink));
}

void pen_line(Pen pen, Vec from, Vec to, float width, Ink ink)
{
    fill_line(pen.out, place(pen, from), place(pen, to), pixels(pen, width), color(pen, ink));
}

void pen_disc(Pen pen, float x, float y, float radius, Ink ink)
{
    fill_circle(pen.out, place(pen, (Vec){x, y}), pixels(pen, radius), color(pen, ink));
}

void pen_glow(Pen pen, float x, float y, float radius, Ink ink)
{
    fill_glow(pen.out, place(pen, (Vec){x, y}), pixels(pen, radius), color(pen, ink));
}

void pen_text(Pen pen, float x, float y, int size, float align, Ink ink, const char *text)
{
    Vec at = place(pen, (Vec){x, y});
    at.x -= align * text_width(text, (float)size);
    draw_text(pen.out, at, (float)size, color(pen, ink), text);
}
