/* The player as the State pattern: each state is an object with function pointers. */
#include "state_objects.h"

enum {
    PLAY,
    OPEN_CLOSE,
    DISC_FOUND,
    STOP,
    PAUSE,
    RESUME
};

static const State empty, open, stopped, playing, paused;

static bool move(Machine *self, const State *to)
{
    self->state->exit();
    counters.transitions++;
    self->state = to;
    to->enter();
    return true;
}

static bool empty_handle(Machine *self, int event)
{
    switch (event) {
    case OPEN_CLOSE: return move(self, &open);
    case DISC_FOUND: return move(self, &stopped);
    default: return false;
    }
}

static bool open_handle(Machine *self, int event)
{
    switch (event) {
    case OPEN_CLOSE: return move(self, &empty);
    default: return false;
    }
}

static bool stopped_handle(Machine *self, int event)
{
    switch (event) {
    case PLAY: return move(self, &playing);
    case OPEN_CLOSE: return move(self, &open);
    case STOP: return move(self, &stopped);
    default: return false;
    }
}

static bool playing_handle(Machine *self, int event)
{
    switch (event) {
    case STOP: return move(self, &stopped);
    case PAUSE: return move(self, &paused);
    case OPEN_CLOSE: return move(self, &open);
    default: return false;
    }
}

static bool paused_handle(Machine *self, int event)
{
    switch (event) {
    case RESUME: return move(self, &playing);
    case STOP: return move(self, &stopped);
    case OPEN_CLOSE: return move(self, &open);
    default: return false;
    }
}

DEFINE_STATE(empty, 0, NULL);
DEFINE_STATE(open, 1, NULL);
DEFINE_STATE(stopped, 2, NULL);
DEFINE_STATE(playing, 3, NULL);
DEFINE_STATE(paused, 4, NULL);

void machine_start(Machine *self)
{
    self->state = &empty;
    empty.enter();
}

bool machine_dispatch(Machine *self, const Event *event)
{
    return self->state->handle(self, event->type);
}
