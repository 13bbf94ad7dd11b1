/* Loads forged saves, whose length and checksum are right, and checks each machine that results.
   usage: fuzz SEED ROUNDS. The test writes subject.h, which names one machine. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "subject.h"

enum {
    ROOM = 4096,
    KEPT = 64
};

typedef struct {
    unsigned char bytes[ROOM];
    size_t size;
} Save;

static uint64_t dice;
static Save kept[KEPT];
static unsigned long rounds;

static size_t below(size_t limit)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(dice >> 33) % limit;
}

static void require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "round %lu: %s\n", rounds, what);
        exit(1);
    }
}

static void ignore_fault(StatecFault fault, const void *machine)
{
    (void)fault;
    (void)machine;
}

static void play(Machine *machine, size_t steps)
{
    while (steps-- > 0) {
        Event event;
        memset(&event, 0, sizeof event);
        event.type = (EventType)below(NUM_EVENTS);
        if (below(3) == 0) {
            UPDATE(machine, below(700));
        } else {
            CALL(dispatch)(machine, &event);
        }
    }
}

/* Often the start of a record, so that whole records are moved, cut and changed. */
static size_t place_in(const Save *save)
{
    size_t at = STATEC_SAVE_HEADER;
    const size_t wanted = at + below(save->size - at - STATEC_SAVE_CHECKSUM);
    for (size_t next = at; next <= wanted;) {
        const unsigned kind = save->bytes[at = next] & STATEC_KIND;
        next += kind == STATEC_END ? 1U : kind <= STATEC_GROUP ? 5U : 6U + save->bytes[at + 5];
    }
    return below(8) == 0 ? wanted : at;
}

static size_t record_size(const Save *save, size_t start)
{
    size_t at = start;
    int depth = 0;
    do {
        const unsigned kind = save->bytes[at] & STATEC_KIND;
        depth += kind == STATEC_END ? -1 : kind <= STATEC_GROUP;
        at += kind == STATEC_END ? 1U : kind <= STATEC_GROUP ? 5U : 6U + save->bytes[at + 5];
    } while (depth > 0 && at < save->size);
    return at < save->size ? at - start : 0;
}

static void splice(Save *save, size_t at, size_t cut, const unsigned char *bytes, size_t size)
{
    if (save->size + size < ROOM - 300 && save->size - cut > 20) {
        memmove(save->bytes + at + size, save->bytes + at + cut, save->size - at - cut);
        memcpy(save->bytes + at, bytes, size);
        save->size += size - cut;
    }
}

static void mutate(Save *save)
{
    const Save *other = &kept[below(KEPT)];
    const size_t at = place_in(save);
    const size_t from = place_in(other);
    const size_t size = record_size(save, at);
    switch (below(8)) {
    case 0: save->bytes[at] ^= (unsigned char)(1U << below(8)); break;
    case 1: save->bytes[at + below(size + 1)] = (unsigned char)below(256); break;
    case 2: save->bytes[at + below(size + 1)] = below(2) ? 0xFF : 0x7F; break;
    case 3: memcpy(save->bytes + at + 1, other->bytes + from + 1, 4); break;
    case 4: splice(save, at, size, other->bytes, 0); break;
    case 5: splice(save, at, size, other->bytes + from, record_size(other, from)); break;
    case 6: splice(save, at, 0, other->bytes + from, record_size(other, from)); break;
    default:
        for (size_t depth = 1 + below(2) * below(50); depth > 0; depth--) {
            const unsigned char end = STATEC_END;
            splice(save, at + record_size(save, at), 0, &end, 1);
            splice(save, at, 0, other->bytes + from, 5);
        }
    }
}

static void put_word(unsigned char *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (unsigned char)(word >> 8 * i);
    }
}

/* The buffer has no spare byte, so that the sanitizer sees any read past it. */
static StatecLoad load_sealed(Machine *machine, Save *save)
{
    const size_t checked = save->size - STATEC_SAVE_CHECKSUM;
    put_word(save->bytes + 4, (uint32_t)save->size);
    put_word(save->bytes + checked, statec_crc32(save->bytes, checked));
    unsigned char *exact = malloc(save->size);
    memcpy(exact, save->bytes, save->size);
    const StatecLoad result = CALL(load)(machine, exact, save->size);
    free(exact);
    return result;
}

static void check_machine(const Machine *machine)
{
    static Save first;
    static Save second;
    Machine copy;
    require(could_exist(machine), "these states cannot be together");
    first.size = CALL(save)(machine, first.bytes, SAVE_SIZE);
    require(first.size > 0, "it cannot be saved");
    CALL(init)(&copy);
    require(load_sealed(&copy, &first) == STATEC_LOAD_EXACT, "its own save is not exact");
    second.size = CALL(save)(&copy, second.bytes, SAVE_SIZE);
    require(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0,
            "its save does not come back the same");
}

int main(int argc, char **argv)
{
    static Save save;
    unsigned long results[STATEC_LOAD_NO_ROOM + 1] = {0};
    Machine played;
    require(argc == 3, "usage: fuzz SEED ROUNDS");
    dice = strtoull(argv[1], NULL, 10);
    statec_set_fault_handler(ignore_fault);
    for (const unsigned long end = strtoul(argv[2], NULL, 10); rounds < end; rounds++) {
        for (size_t i = 0; i < KEPT && rounds % 2000 == 0; i++) {
            CALL(init)(&played);
            CALL(start)(&played);
            play(&played, below(25));
            kept[i].size = CALL(save)(&played, kept[i].bytes, SAVE_SIZE);
        }
        save = kept[below(KEPT)];
        for (size_t left = 1 + below(4); left > 0; left--) {
            mutate(&save);
        }
        Machine machine;
        memcpy(&machine, &played, sizeof machine);
        const StatecLoad result = load_sealed(&machine, &save);
        results[result]++;
        if (statec_loaded(result)) {
            check_machine(&machine);
            play(&machine, 6);
            require(could_exist(&machine), "it has gone wrong since");
            CALL(stop)(&machine);
        } else {
            /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
            require(memcmp(&machine, &played, sizeof machine) == 0, "a refusal has changed it");
        }
    }
    for (int result = 0; result <= STATEC_LOAD_NO_ROOM; result++) {
        (void)printf("%s %lu\n", statec_load_name((StatecLoad)result), results[result]);
    }
    return 0;
}
