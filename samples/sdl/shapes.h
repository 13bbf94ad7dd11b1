/* Filled shapes made of triangles. */
#ifndef SHAPES_H
#define SHAPES_H

#include "vec.h"

#include <SDL.h>

static inline SDL_Color faded(SDL_Color color, float opacity)
{
    color.a = (Uint8)((float)color.a * clamp(opacity, 0.0f, 1.0f));
    return color;
}

void fill_box(SDL_Renderer *out, SDL_FRect box, SDL_Color color);
void fill_gradient(SDL_Renderer *out, SDL_FRect box, SDL_Color top, SDL_Color bottom);
void fill_triangle(SDL_Renderer *out, Vec a, Vec b, Vec c, SDL_Color color);
void fill_line(SDL_Renderer *out, Vec from, Vec to, float width, SDL_Color color);
/* A regular polygon with one corner at `heading`. */
void fill_polygon(SDL_Renderer *out, Vec centre, float radius, int corners, float heading,
                  SDL_Color color);
void fill_circle(SDL_Renderer *out, Vec centre, float radius, SDL_Color color);
void fill_ring(SDL_Renderer *out, Vec centre, float radius, float width, SDL_Color color);
/* A circle that fades to nothing at its rim. */
void fill_glow(SDL_Renderer *out, Vec centre, float radius, SDL_Color color);
/* These two fade with distance from `from`. */
void fill_cone(SDL_Renderer *out, Vec from, float heading, float half_angle, float range,
               SDL_Color color);
void fill_beam(SDL_Renderer *out, Vec from, float heading, float length, float width,
               SDL_Color color);

#endif
