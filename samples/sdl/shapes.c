#include "shapes.h"

enum {
    CURVE_STEPS = 40
};

/* Two points of one colour. */
typedef struct {
    Vec a, b;
    SDL_Color color;
} Edge;

typedef struct {
    float radius;
    SDL_Color color;
} Rim;

static SDL_Vertex vertex(Vec point, SDL_Color color)
{
    return (SDL_Vertex){.position = {point.x, point.y}, .color = color};
}

static void fill_between(SDL_Renderer *out, Edge from, Edge to)
{
    static const int triangles[] = {0, 1, 2, 1, 3, 2};
    const SDL_Vertex corners[] = {vertex(from.a, from.color), vertex(from.b, from.color),
                                  vertex(to.a, to.color), vertex(to.b, to.color)};
    SDL_RenderGeometry(out, NULL, corners, 4, triangles, 6);
}

static Edge chord(Vec centre, Rim rim, float start, float end)
{
    return (Edge){vec_step(centre, start, rim.radius), vec_step(centre, end, rim.radius),
                  rim.color};
}

static void fill_arc(SDL_Renderer *out, Vec centre, Rim inner, Rim outer, float start, float sweep,
                     int steps)
{
    for (int i = 0; i < steps; i++) {
        const float a = start + sweep * (float)i / (float)steps;
        const float b = start + sweep * (float)(i + 1) / (float)steps;
        fill_between(out, chord(centre, inner, a, b), chord(centre, outer, a, b));
    }
}

void fill_box(SDL_Renderer *out, SDL_FRect box, SDL_Color color)
{
    SDL_SetRenderDrawColor(out, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(out, &box);
}

void fill_gradient(SDL_Renderer *out, SDL_FRect box, SDL_Color top, SDL_Color bottom)
{
    const float right = box.x + box.w;
    const float low = box.y + box.h;
    fill_between(out, (Edge){{box.x, box.y}, {right, box.y}, top},
                 (Edge){{box.x, low}, {right, low}, bottom});
}

void fill_triangle(SDL_Renderer *out, Vec a, Vec b, Vec c, SDL_Color color)
{
    const SDL_Vertex corners[] = {vertex(a, color), vertex(b, color), vertex(c, color)};
    SDL_RenderGeometry(out, NULL, corners, 3, NULL, 0);
}

void fill_polygon(SDL_Renderer *out, Vec centre, float radius, int corners, float heading,
                  SDL_Color color)
{
    fill_arc(out, centre, (Rim){0.0f, color}, (Rim){radius, color}, heading, FULL_TURN, corners);
}

void fill_circle(SDL_Renderer *out, Vec centre, float radius, SDL_Color color)
{
    fill_polygon(out, centre, radius, CURVE_STEPS, 0.0f, color);
}

void fill_ring(SDL_Renderer *out, Vec centre, float radius, float width, SDL_Color color)
{
    const Rim inner = {radius - width, color};
    fill_arc(out, centre, inner, (Rim){radius, color}, 0.0f, FULL_TURN, CURVE_STEPS);
}

void fill_glow(SDL_Renderer *out, Vec centre, float radius, SDL_Color color)
{
    const Rim outer = {radius, faded(color, 0.0f)};
    fill_arc(out, centre, (Rim){0.0f, color}, outer, 0.0f, FULL_TURN, CURVE_STEPS);
}

void fill_cone(SDL_Renderer *out, Vec from, float heading, float half_angle, float range,
               SDL_Color color)
{
    const Rim outer = {range, faded(color, 0.3f)};
    const float start = heading - half_angle;
    fill_arc(out, from, (Rim){0.0f, color}, outer, start, 2 * half_angle, CURVE_STEPS / 2);
}

static Edge across(Vec middle, float heading, float width, SDL_Color color)
{
    const float side = heading + FULL_TURN / 4;
    return (Edge){vec_step(middle, side, width / 2), vec_step(middle, side, -width / 2), color};
}

void fill_line(SDL_Renderer *out, Vec from, Vec to, float width, SDL_Color color)
{
    const float heading = vec_bearing(from, to);
    fill_between(out, across(from, heading, width, color), across(to, heading, width, color));
}

void fill_beam(SDL_Renderer *out, Vec from, float heading, float length, float width,
               SDL_Color color)
{
    const Vec to = vec_step(from, heading, length);
    fill_between(out, across(from, heading, width, color),
                 across(to, heading, width, faded(color, 0.15f)));
}
