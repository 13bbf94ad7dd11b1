#include "script.h"

const Burst script[] = {
    {100, 5, 1000},     /* down */
    {200, 3, 1000},     /* up: a click */
    {1000, 3, 1000},    /* down */
    {1100, 3, 1000},    /* up */
    {1200, 5, 1000},    /* down: a double press */
    {1300, 1, 0},       /* up */
    {2000, 7, 1000},    /* down: a long press */
    {2400, 2, 5000},    /* the contact lifts for a moment */
    {3500, 3, 1000},    /* up */
    {4000, 2, 15000},   /* a spike */
    {5000, 1, 0},       /* down */
    {5200, 17, 0},      /* up, by an edge that finds the ring full: a click */
    {4294500, 3, 1000}, /* down: a long press, during which the timer wraps */
    {4296000, 3, 1000}, /* up */
    {4300000, 0, 0},    /* the end */
};
