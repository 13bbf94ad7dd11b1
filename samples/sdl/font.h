/* Capitals, digits and a few marks, five dots wide and seven high. */
#ifndef FONT_H
#define FONT_H

#include "shapes.h"

/* `dot` is the size of one dot. Small letters are drawn as capitals. */
float text_width(const char *text, float dot);
void draw_text(SDL_Renderer *out, Vec top_left, float dot, SDL_Color color, const char *text);
void draw_centred(SDL_Renderer *out, Vec top_middle, float dot, SDL_Color color, const char *text);

#endif
