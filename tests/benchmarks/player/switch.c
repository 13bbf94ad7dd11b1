/* The player as one switch, with every action in its place. */
#include "by_hand.h"
#include "counters.h"

enum {
    EMPTY,
    OPEN,
    STOPPED,
    PLAYING,
    PAUSED
};
enum {
    PLAY,
    OPEN_CLOSE,
    DISC_FOUND,
    STOP,
    PAUSE,
    RESUME
};

void machine_start(Machine *self)
{
    self->state = EMPTY;
    counters.of[EMPTY].entries++;
}

bool machine_dispatch(Machine *self, const Event *event)
{
    switch (self->state) {
    case EMPTY:
        switch (event->type) {
        case OPEN_CLOSE:
            counters.of[EMPTY].exits++;
            counters.transitions++;
            self->state = OPEN;
            counters.of[OPEN].entries++;
            return true;
        case DISC_FOUND:
            counters.of[EMPTY].exits++;
            counters.transitions++;
            self->state = STOPPED;
            counters.of[STOPPED].entries++;
            return true;
        default: return false;
        }
    case OPEN:
        switch (event->type) {
        case OPEN_CLOSE:
            counters.of[OPEN].exits++;
            counters.transitions++;
            self->state = EMPTY;
            counters.of[EMPTY].entries++;
            return true;
        default: return false;
        }
    case STOPPED:
        switch (event->type) {
        case PLAY:
            counters.of[STOPPED].exits++;
            counters.transitions++;
            self->state = PLAYING;
            counters.of[PLAYING].entries++;
            return true;
        case OPEN_CLOSE:
            counters.of[STOPPED].exits++;
            counters.transitions++;
            self->state = OPEN;
            counters.of[OPEN].entries++;
            return true;
        case STOP:
            counters.of[STOPPED].exits++;
            counters.transitions++;
            self->state = STOPPED;
            counters.of[STOPPED].entries++;
            return true;
        default: return false;
        }
    case PLAYING:
        switch (event->type) {
        case STOP:
            counters.of[PLAYING].exits++;
            counters.transitions++;
            self->state = STOPPED;
            counters.of[STOPPED].entries++;
            return true;
        case PAUSE:
            counters.of[PLAYING].exits++;
            counters.transitions++;
            self->state = PAUSED;
            counters.of[PAUSED].entries++;
            return true;
        case OPEN_CLOSE:
            counters.of[PLAYING].exits++;
            counters.transitions++;
            self->state = OPEN;
            counters.of[OPEN].entries++;
            return true;
        default: return false;
        }
    case PAUSED:
        switch (event->type) {
        case RESUME:
            counters.of[PAUSED].exits++;
            counters.transitions++;
            self->state = PLAYING;
            counters.of[PLAYING].entries++;
            return true;
        case STOP:
            counters.of[PAUSED].exits++;
            counters.transitions++;
            self->state = STOPPED;
            counters.of[STOPPED].entries++;
            return true;
        case OPEN_CLOSE:
            counters.of[PAUSED].exits++;
            counters.transitions++;
            self->state = OPEN;
            counters.of[OPEN].entries++;
            return true;
        default: return false;
        }
    default: return false;
    }
}
