#include "level.h"

const Ledge level_ledges[LEDGES] = {
    {0, 22, FLOOR, false},
    {13, 17, 12, false},
    {25, 46, FLOOR, false},
    {29, 32, 11.5f, true},
    {34, 37, 9, true},
    {39, 42, 9, true},
    {46, 54, 12, false},
    {61, 84, 12, false},
    {72, 75, 9.5f, true},
    {78, 81, 7, true},
    {87, 112, FLOOR, false},
    {104, 108, 11.5f, false},
    {97, 100, 9.5f, true},
    {115, 118, 13, false},
    {121, LEVEL_WIDTH, FLOOR, false},
    {126, 129, 11.5f, true},
    {GATE + 5, GATE + 9, 11.25f, true},
    {GATE + 21, GATE + 25, 11.25f, true},
    {LEVEL_WIDTH - 1, LEVEL_WIDTH + 1, -9, false},
    {-2, 0, -9, false},
};

const Ledge level_thorns[THORNS] = {{66, 68, 12, false}, {126.5f, 128.5f, FLOOR, false}};

const Post level_posts[POSTS] = {
    {GOBLIN, {40, FLOOR}, 26, 45.4f},
    {OGRE, {79, 12}, 69.5f, 83},
    {GOBLIN, {100, FLOOR}, 88, 103.4f},
    {ARCHER, {106, 11.5f}, 104.6f, 107.4f},
    {ARCHER, {132, FLOOR}, 130.5f, 133},
    {WARDEN, {GATE + 22, FLOOR}, GATE + 2.2f, LEVEL_WIDTH - 2.2f},
};

const Vec level_gems[GEMS] = {
    {9, 13},       {15, 11},      {23.5f, 10.5f}, {30.5f, 10.5f},  {35.5f, 8}, {40.5f, 8},
    {56, 9},       {57.5f, 8.6f}, {59, 9},        {73.5f, 8.5f},   {79.5f, 6}, {85.5f, 9},
    {98.5f, 8.5f}, {110, 13},     {116.5f, 12},   {127.5f, 10.5f},
};

const Vec level_lanterns[LANTERNS] = {{4, FLOOR}, {50, 12}, {89, FLOOR}, {136, FLOOR}};

const Vec level_torches[TORCHES] = {{99.5f, FLOOR}, {125, FLOOR}};

const Hint level_hints[HINTS] = {
    {{6, 9.5f}, "ARROWS RUN"},
    {{16, 7.5f}, "SPACE JUMPS. HOLD IT TO GO HIGHER"},
    {{32, 6.5f}, "X STRIKES"},
    {{55, 6}, "JUMP, THEN C TO DASH"},
    {{69, 6.75f}, "STRIKE THE OGRE AFTER ITS BLOW"},
    {{95, 6}, "ARCHERS SEE ONLY IN TORCHLIGHT"},
    {{133, 7}, "A DASH PASSES THROUGH HARM"},
};
