/* The parts of the picture. Each takes a pen for the screen. */
#ifndef PLATFORMER_DRAW_H
#define PLATFORMER_DRAW_H

#include "pen.h"
#include "world.h"

enum {
    INK_NIGHT = 0x0D0B1E,
    INK_PAPER = 0xF4EEDC,
    INK_MUTED = 0x9A94C0,
    INK_FLAME = 0xFFB347,
    INK_CLOAK = 0xE8503A,
    INK_GEM = 0x6FF2E0,
    INK_MAGIC = 0xD86BFF,
};

/* The sky, mountains and trees, as seen from that point of the level. */
void draw_backdrop(Pen screen, float camera, float time, float dawn);
void draw_world(Pen screen, const World *world);
void draw_gem(Pen pen, Vec at, float turn);

/* These take a pen for the level. */
void draw_player(Pen level, const Player *player, float time);
void draw_foe(Pen level, const Foe *foe, float time);

#endif
