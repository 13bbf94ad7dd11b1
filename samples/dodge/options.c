#include "options.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char usage[] =
    "usage: dodge [--seed N] [--save FILE] [--headless] [--frames N] [--screenshot FILE.bmp]\n"
    "  --seed N           plays the same game again\n"
    "  --save FILE        continues from this file, and saves to it at the end\n"
    "  --headless         lets an autopilot play a round, and prints the states\n"
    "  --frames N         headless, and stops after N frames\n"
    "  --screenshot FILE  headless, and saves a picture of the last frame\n";

static bool complain(const char *option, const char *problem)
{
    (void)fprintf(stderr, "dodge: %s %s\n%s", option, problem, usage);
    return false;
}

static bool read_number(const char *option, const char *text, uint32_t *number)
{
    char *end = NULL;
    const unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != '\0' || value > UINT32_MAX) {
        return complain(option, "needs a number from 0 to 4294967295");
    }
    *number = (uint32_t)value;
    return true;
}

static bool read_path(const char *option, const char *text, const char **path)
{
    *path = text;
    return (text[0] != '\0' && text[0] != '-') || complain(option, "needs a file's name");
}

static bool read_valued(Options *options, const char *option, const char *value)
{
    if (strcmp(option, "--seed") == 0) {
        options->seeded = true;
        return read_number(option, value, &options->seed);
    }
    if (strcmp(option, "--save") == 0) {
        return read_path(option, value, &options->save);
    }
    options->headless = true;
    if (strcmp(option, "--frames") == 0) {
        return read_number(option, value, &options->frames);
    }
    if (strcmp(option, "--screenshot") == 0) {
        return read_path(option, value, &options->screenshot);
    }
    return complain(option, "is not an option");
}

bool read_options(Options *options, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i];
        if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
            options->help = true;
        } else if (strcmp(option, "--headless") == 0) {
            options->headless = true;
        } else if (!read_valued(options, option, ++i < argc ? argv[i] : "")) {
            return false;
        }
    }
    return true;
}
