/* The one level. Lengths are in tiles, and y grows downwards. */
#ifndef PLATFORMER_LEVEL_H
#define PLATFORMER_LEVEL_H

#include "vec.h"

#include <stdbool.h>

#define VIEW_WIDTH 30.0f
#define VIEW_HEIGHT 17.0f
#define LEVEL_WIDTH 170.0f
#define FLOOR 14.0f
/* The warden's hall is the last screen, behind a gate. */
#define GATE (LEVEL_WIDTH - VIEW_WIDTH)
#define TORCH_LIGHT 7.0f

/* Rock from its top down, or a plank that can be jumped through. */
typedef struct {
    float left, right, top;
    bool plank;
} Ledge;

typedef enum {
    GOBLIN,
    OGRE,
    ARCHER,
    WARDEN
} FoeKind;

/* Where a monster starts, and how far it may walk. */
typedef struct {
    FoeKind kind;
    Vec at;
    float left, right;
} Post;

typedef struct {
    Vec at;
    const char *text;
} Hint;

/* A save holds gems and monsters as bits of a uint32_t. */
enum {
    LEDGES = 20,
    THORNS = 2,
    POSTS = 6,
    GEMS = 16,
    LANTERNS = 4,
    TORCHES = 2,
    HINTS = 7
};
enum {
    WARDEN_POST = POSTS - 1
};

extern const Ledge level_ledges[LEDGES];
extern const Ledge level_thorns[THORNS];
extern const Post level_posts[POSTS];
extern const Vec level_gems[GEMS];
extern const Vec level_lanterns[LANTERNS];
extern const Vec level_torches[TORCHES];
extern const Hint level_hints[HINTS];

#endif
