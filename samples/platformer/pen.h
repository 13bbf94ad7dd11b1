/* Draws shapes in a frame of reference: the screen, the level, or one figure. */
#ifndef PLATFORMER_PEN_H
#define PLATFORMER_PEN_H

#include "shapes.h"

enum {
    TILE = 32,
    SCREEN_WIDTH = 30 * TILE,
    SCREEN_HEIGHT = 17 * TILE
};

typedef struct {
    SDL_Renderer *out;
    Vec origin;  /* in pixels */
    Vec scale;   /* pixels to a unit; a negative x mirrors */
    float flash; /* from 0 to 1: how far each colour turns white */
    float opacity;
} Pen;

/* A colour as 0xRRGGBB, and in the top byte how transparent it is. */
typedef uint32_t Ink;

Ink ink_mix(Ink from, Ink to, float share);
Ink ink_faded(Ink ink, float opacity);

/* A pen for the screen, in tiles. */
Pen pen_on(SDL_Renderer *out);
/* The same pen, moved to a point and scaled about it. */
Pen pen_at(Pen pen, Vec origin, Vec scale);

void pen_box(Pen pen, float x, float y, float width, float height, Ink ink);
void pen_gradient(Pen pen, float x, float y, float width, float height, Ink top, Ink bottom);
void pen_triangle(Pen pen, Vec a, Vec b, Vec c, Ink ink);
void pen_line(Pen pen, Vec from, Vec to, float width, Ink ink);
void pen_disc(Pen pen, float x, float y, float radius, Ink ink);
/* A disc that fades to nothing at its rim. */
void pen_glow(Pen pen, float x, float y, float radius, Ink ink);
/* `size` is the pixels to a dot of the font. `align` is 0 for the left end at x, and 1 for the
 * right. */
void pen_text(Pen pen, float x, float y, int size, float align, Ink ink, const char *text);

#endif
