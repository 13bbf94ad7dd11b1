/* The palette, and filled shapes made of triangles. */
#ifndef SHAPES_H
#define SHAPES_H

#include "vec.h"

#include <SDL.h>

#define NIGHT ((SDL_Color){13, 16, 28, 255})
#define FLOOR ((SDL_Color){21, 26, 43, 255})
#define GRID ((SDL_Color){29, 36, 58, 255})
#define GREY ((SDL_Color){139, 151, 184, 255})
#define WHITE ((SDL_Color){238, 242, 255, 255})
#define GREEN ((SDL_Color){94, 234, 170, 255})
#define AMBER ((SDL_Color){255, 184, 76, 255})
#define RED ((SDL_Color){255, 92, 122, 255})
#define BLUE ((SDL_Color){104, 178, 255, 255})

static inline SDL_Color faded(SDL_Color color, float opacity)
{
    color.a = (Uint8)((float)color.a * clamp(opacity, 0.0f, 1.0f));
    return color;
}

void fill_box(SDL_Renderer *out, SDL_FRect box, SDL_Color color);
/* A regular polygon with one corner at `heading`. */
void fill_polygon(SDL_Renderer *out, Vec centre, float radius, int corners, float heading,
                  SDL_Color color);
void fill_circle(SDL_Renderer *out, Vec centre, float radius, SDL_Color color);
void fill_ring(SDL_Renderer *out, Vec centre, float radius, float width, SDL_Color color);
/* These two fade with distance from `from`. */
void fill_cone(SDL_Renderer *out, Vec from, float heading, float half_angle, float range,
               SDL_Color color);
void fill_beam(SDL_Renderer *out, Vec from, float heading, float length, float width,
               SDL_Color color);

#endif
