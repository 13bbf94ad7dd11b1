/* A game's command line and exit status. */
#ifndef PROGRAM_H
#define PROGRAM_H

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

typedef struct {
    const char *name;
    const char *usage;
    bool takes_seed;
    bool (*play)(const Options *options); /* on false, SDL_GetError says what failed */
} Program;

/* Returns 0, 1 if playing failed, or 2 for a wrong argument. */
int program_main(const Program *program, int argc, char **argv);

#endif
