/* Runs a crowd, and prints a checksum of where it ends and the time of its median frame.
   Usage: drive WAY COUNT FRAMES MOVES_PER_MILLION mixed|sorted */
#define _POSIX_C_SOURCE 199309L /* NOLINT: the standard's own switch for clock_gettime */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "rivals.h"

enum {
    MAX_MOBS = 100000,
    MAX_FRAMES = 10000,
    BANDS = 4,
    BAND_WIDTH = 10
};

typedef void UpdateAll(Mob *mobs, size_t count, float dt);

static Mob crowd[MAX_MOBS];
static unsigned char bands[MAX_MOBS]; /* each band of distances belongs to one state */
static double seconds[MAX_FRAMES];
static uint64_t dice = 1;

static uint32_t roll(uint32_t sides)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(dice >> 33U) % sides;
}

static void each_by_hand(Mob *mobs, size_t count, float dt)
{
    for (size_t i = 0; i < count; i++) {
        by_hand_update(&mobs[i], dt);
    }
}

static void each_generated(Mob *mobs, size_t count, float dt)
{
    for (size_t i = 0; i < count; i++) {
        mob_update(&mobs[i], dt);
    }
}

static UpdateAll *way_named(const char *name)
{
    static const struct {
        const char *name;
        UpdateAll *update_all;
    } ways[] = {
        {"by_hand_update", each_by_hand},
        {"by_hand_update_all", by_hand_update_all},
        {"mob_update", each_generated},
        {"mob_update_all", mob_update_all},
        {"objects_update_all", objects_update_all},
    };
    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        if (strcmp(ways[i].name, name) == 0) {
            return ways[i].update_all;
        }
    }
    return NULL;
}

/* A sorted crowd stays sorted, because a mob that has strayed returns in the next frame. */
static void set_distances(size_t count, uint32_t moves_per_million, bool sorted)
{
    for (size_t i = 0; i < count; i++) {
        unsigned band = bands[i];
        if (roll(sorted ? 2000000 : 1000000) < moves_per_million) {
            band = band == 0 || (band < BANDS - 1 && roll(2)) ? band + 1 : band - 1;
            bands[i] = sorted ? bands[i] : (unsigned char)band;
        }
        crowd[i].input.distance = (float)(band * BAND_WIDTH + roll(BAND_WIDTH));
    }
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    if (argc != 6) {
        return 2;
    }
    UpdateAll *update_all = way_named(argv[1]);
    const size_t count = strtoul(argv[2], NULL, 10);
    const size_t frames = strtoul(argv[3], NULL, 10);
    const uint32_t moves_per_million = (uint32_t)strtoul(argv[4], NULL, 10);
    const bool sorted = strcmp(argv[5], "sorted") == 0;
    if (update_all == NULL || count == 0 || count > MAX_MOBS || frames > MAX_FRAMES) {
        return 2;
    }

    for (size_t i = 0; i < count; i++) {
        bands[i] = (unsigned char)(sorted ? i * BANDS / count : roll(BANDS));
        mob_init(&crowd[i]);
        mob_start(&crowd[i]);
    }
    set_distances(count, 0, sorted);
    for (int i = 0; i < BANDS; i++) {
        by_hand_update_all(crowd, count, 0); /* each walks to the state of its band */
    }

    for (size_t frame = 0; frame < frames; frame++) {
        set_distances(count, moves_per_million, sorted);
        const double before = now();
        update_all(crowd, count, 1.0f / 64);
        seconds[frame] = now() - before;
    }

    uint32_t checksum = 0;
    for (size_t i = 0; i < count * sizeof(Mob); i++) {
        checksum = checksum * 31U + ((const unsigned char *)crowd)[i];
    }
    qsort(seconds, frames, sizeof seconds[0], by_size);
    printf("checksum %lu\nseconds %g\n", (unsigned long)checksum, seconds[frames / 2]);
    return 0;
}
