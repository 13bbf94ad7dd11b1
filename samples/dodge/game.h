/* The host of specs/dodge.yaml: the whole game, less its window. */
#ifndef GAME_H
#define GAME_H

#include "dodge.h"
#include "world.h"

enum {
    FRAME_MS = 8 /* short, so that motion is even at any refresh rate */
};

typedef struct {
    Dodge flow; /* first, so that the `self` of a call is also a pointer to the Game */
    World world;
    Vec steering;
    unsigned char save[DODGE_SAVE_SIZE];
    size_t save_size;
} Game;

/* Opens the title screen. The game must stay at this address. */
void game_start(Game *game, uint32_t seed);
void game_run_frame(Game *game, Vec steering);

/* Puts the game as it stands in `save`, unless it has been closed. */
void game_save(Game *game);
/* Goes on from a save. If that is refused, the game stays as it was. */
StatecLoad game_continue(Game *game, const void *save, size_t size);

#endif
