#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool help;
    bool headless;
    bool seeded;
    uint32_t seed;
    uint32_t frames;
    const char *save;
    const char *screenshot;
} Options;

extern const char usage[];

/* Changes what the arguments name. Returns false, after saying why, if one is wrong. */
bool read_options(Options *options, int argc, char **argv);

#endif
