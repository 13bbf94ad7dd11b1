/* The host of the Platformer machine: keys, the world and the save file. */
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include "platformer.h"
#include "world.h"

enum {
    FRAME_MS = 8
};

typedef enum {
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_JUMP,
    KEY_ATTACK,
    KEY_DASH,
    KEY_CONFIRM,
    KEY_BACK,
    KEYS
} Key;

typedef struct {
    Platformer flow; /* first, so that a call can cast `self` */
    World world;
    bool held[KEYS];
    const char *save_path; /* NULL for no file */
    bool save_wanted;
    uint32_t saved_at;      /* in the world's time */
    const char *refusal;    /* why the file cannot be loaded, or NULL */
    char save_problem[512]; /* why the last save or load failed, or empty */
    uint32_t clock;         /* milliseconds, which also count in menus */
} Game;

/* Opens the title screen. The game must stay at this address. */
void game_init(Game *game, const char *save_path);
void game_key(Game *game, Key key, bool down);
void game_tap(Game *game, Key key);
void game_frame(Game *game);
/* Pauses, and so saves, if a quest is under way. */
void game_pause(Game *game);

/* Presses the keys for one frame. */
void autopilot(Game *game);

#endif
