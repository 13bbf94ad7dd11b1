#include "frames.h"

#include "statec_wire.h"

enum {
    FIXED_RUNS = 4,     /* the shortest, just before, just after, and the leap */
    MAX_LEAP = 10000000 /* as in a scenario's step */
};

static Runs runs;

void search_frames_open(void)
{
    size_t most = FIXED_RUNS + search_problem.frames.count;
    for (unsigned s = 0; s < search_problem.side_count; s++) {
        const Side *side = &search_problem.sides[s];
        for (unsigned i = 0; i < side->adapter->timers; i++) {
            most += 1 + side->timers[i].boundaries.count;
        }
    }
    runs.items = wire_allocate(2 * most, sizeof *runs.items);
}

/* Adds a run, with dt clamped to its declared range. */
static void add(double dt, uint32_t count)
{
    dt = dt < search_problem.least_frame ? search_problem.least_frame : dt;
    dt = dt > search_problem.most_frame ? search_problem.most_frame : dt;
    for (unsigned i = 0; i < runs.count; i++) {
        if (runs.items[i].dt == dt && runs.items[i].count == count) {
            return;
        }
    }
    const Run run = {dt, count};
    runs.items[runs.count++] = run;
}

/* Adds the run, or with a resolution the two on either side of it. */
static void offer(double dt, uint32_t count)
{
    const double resolution = search_problem.resolution;
    if (dt >= 0 && resolution > 0) {
        /* A cast rounds down with no need of libm. A double this large is whole already. */
        const double steps = dt / resolution;
        const double whole = steps < 1e18 ? (double)(uint64_t)steps : steps;
        add(whole * resolution, count);
        add((whole < steps ? whole + 1 : whole) * resolution, count);
    } else if (dt >= 0) {
        add(dt, count);
    }
}

/* Zero if the timer is not counting, is already due, or is of the other kind. */
static double left_of(const Side *side, unsigned timer, const unsigned char *state, bool in_frames)
{
    if (side->timers[timer].counts_frames != in_frames) {
        return 0;
    }
    const double left = harness_as_real(side->adapter->timer(state + side->offset, timer));
    return left > 0 ? left : 0;
}

/* Zero if there is none. */
static double nearest_deadline(const unsigned char *state, bool in_frames)
{
    double nearest = 0;
    for (unsigned s = 0; s < search_problem.side_count; s++) {
        const Side *side = &search_problem.sides[s];
        for (unsigned i = 0; i < side->adapter->timers; i++) {
            const double left = left_of(side, i, state, in_frames);
            nearest = left > 0 && (nearest == 0 || left < nearest) ? left : nearest;
        }
    }
    return nearest;
}

/* Returns the farthest. */
static double offer_deadlines(const unsigned char *state)
{
    double farthest = 0;
    for (unsigned s = 0; s < search_problem.side_count; s++) {
        const Side *side = &search_problem.sides[s];
        for (unsigned i = 0; i < side->adapter->timers; i++) {
            const double left = left_of(side, i, state, false);
            const Domain *boundaries = &side->timers[i].boundaries;
            offer(left, 1);
            for (unsigned m = 0; left > 0 && m < boundaries->count; m++) {
                offer(left - harness_as_real(boundaries->values[m]), 1);
            }
            farthest = left > farthest ? left : farthest;
        }
    }
    return farthest;
}

/* Single frames get there too, so a leap is only a short cut. It is offered once for each
   countdown, since a leap from each of its frames would cost the square of its length. */
static void offer_leap(const unsigned char *state, const unsigned char *before, double dt)
{
    const double left = nearest_deadline(state, true);
    if (left > 2 && left <= MAX_LEAP) {
        const double earlier = nearest_deadline(before, true);
        if (earlier != left && earlier != left + 1) {
            offer(dt, (uint32_t)left - 1);
        }
    }
}

Runs search_frames_from(const unsigned char *state, const unsigned char *before)
{
    const double nearest = nearest_deadline(state, false);
    /* A frame that took a little off a timer would make a state of each of its values. */
    const double shortest = nearest > 0 ? 0 : search_problem.short_frame;
    runs.count = 0;
    offer(shortest, 1);
    if (nearest > 0) {
        const double farthest = offer_deadlines(state);
        offer(nearest - search_problem.tick, 1);
        offer(farthest + search_problem.tick, 1);
    }
    for (unsigned i = 0; i < search_problem.frames.count; i++) {
        offer(harness_as_real(search_problem.frames.values[i]), 1);
    }
    offer_leap(state, before, shortest);
    return runs;
}

double search_time_left(const unsigned char *state, unsigned timer)
{
    return left_of(&search_problem.sides[0], timer, state, false);
}

bool search_frames_matter(const unsigned char *state)
{
    return search_problem.frames.count > 0 || nearest_deadline(state, false) > 0;
}
