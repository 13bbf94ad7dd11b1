#include "program.h"

#include <SDL.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool complain(const Program *program, const char *option, const char *problem)
{
    (void)fprintf(stderr, "%s: %s %s\n%s", program->name, option, problem, program->usage);
    return false;
}

static bool read_number(const Program *program, const char *option, const char *text,
                        uint32_t *number)
{
    char *end = NULL;
    const unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != '\0' || value > UINT32_MAX) {
        return complain(program, option, "needs a number from 0 to 4294967295");
    }
    *number = (uint32_t)value;
    return true;
}

static bool read_path(const Program *program, const char *option, const char *text,
                      const char **path)
{
    *path = text;
    return (text[0] != '\0' && text[0] != '-') || complain(program, option, "needs a file's name");
}

static bool read_valued(const Program *program, Options *options, const char *option,
                        const char *value)
{
    if (program->takes_seed && strcmp(option, "--seed") == 0) {
        options->seeded = true;
        return read_number(program, option, value, &options->seed);
    }
    if (strcmp(option, "--save") == 0) {
        return read_path(program, option, value, &options->save);
    }
    options->headless = true;
    if (strcmp(option, "--frames") == 0) {
        return read_number(program, option, value, &options->frames);
    }
    if (strcmp(option, "--screenshot") == 0) {
        return read_path(program, option, value, &options->screenshot);
    }
    return complain(program, option, "is not an option");
}

/* Returns false, after saying why, if an argument is wrong. */
static bool read_options(const Program *program, Options *options, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i];
        if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
            options->help = true;
        } else if (strcmp(option, "--headless") == 0) {
            options->headless = true;
        } else if (!read_valued(program, options, option, ++i < argc ? argv[i] : "")) {
            return false;
        }
    }
    return true;
}

int program_main(const Program *program, int argc, char **argv)
{
    Options options = {.seed = (uint32_t)time(NULL), .frames = UINT32_MAX};
    if (!read_options(program, &options, argc, argv)) {
        return 2;
    }
    if (options.help) {
        (void)fputs(program->usage, stdout);
        return 0;
    }
    const bool played = program->play(&options);
    if (!played) {
        (void)fprintf(stderr, "%s: %s\n", program->name, SDL_GetError());
    }
    SDL_Quit();
    return played ? 0 : 1;
}
