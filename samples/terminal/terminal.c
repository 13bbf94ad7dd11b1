#include "terminal.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, with no cursor and no wrapping; and the way back. */
#define TAKE_SCREEN "\033[?1049h\033[?25l\033[?7l"
#define GIVE_SCREEN_BACK "\033[0m\033[?7h\033[?25h\033[?1049l"

enum {
    BOX_ROWS = SCREEN_ROWS + 2,
    BOX_COLUMNS = SCREEN_COLUMNS + 2
};

typedef struct {
    const char *top[2], *bottom[2], *across, *down, *bar_full, *bar_empty;
} Glyphs;

static const Glyphs ascii = {{"+", "+"}, {"+", "+"}, "-", "|", "#", "."};
static const Glyphs unicode = {{"╭", "╮"}, {"╰", "╯"}, "─", "│", "█", "░"};

static const char *const style_codes[] = {
    [STYLE_PLAIN] = "\033[0m",   [STYLE_FAINT] = "\033[2m",      [STYLE_BOLD] = "\033[1m",
    [STYLE_GOOD] = "\033[1;32m", [STYLE_WARNING] = "\033[1;33m", [STYLE_DANGER] = "\033[1;31m",
};

static const Glyphs *glyphs = &ascii;
static bool colours;
static struct termios saved_mode;
static Screen shown;

/* Signal handlers only set these; the main loop acts on them. */
static volatile sig_atomic_t ending_signal;
static volatile sig_atomic_t must_suspend;
static volatile sig_atomic_t must_redraw;

/* ---- Taking the terminal and giving it back ---- */

static void note_signal(int number)
{
    if (number == SIGWINCH) {
        must_redraw = 1;
    } else if (number == SIGTSTP) {
        must_suspend = 1;
    } else {
        ending_signal = number;
    }
}

static void handle_signals(void (*handler)(int))
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP, SIGWINCH};
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART; /* for writes; poll is interrupted all the same */
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        (void)sigaction(signals[i], &action, NULL);
    }
}

/* Signals are caught only while the terminal is ours, so `kill` ends a game in the background. */
static void take_terminal(void)
{
    (void)tcdrain(STDIN_FILENO); /* in the background, this waits for `fg` */
    (void)tcgetattr(STDIN_FILENO, &saved_mode);
    handle_signals(note_signal);

    struct termios mode = saved_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    (void)tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    (void)fputs(TAKE_SCREEN, stdout);
    must_redraw = 1;
}

bool terminal_open(void)
{
    static char output[8192];
    if (!isatty(STDIN_FILENO)) {
        return false;
    }
    (void)setvbuf(stdout, output, _IOFBF, sizeof output);
    (void)setlocale(LC_CTYPE, "");
    glyphs = strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? &unicode : &ascii;
    const char *no_colour = getenv("NO_COLOR");
    colours = !no_colour || !*no_colour;
    take_terminal();
    return true;
}

/* Unread keys are dropped, or the last taps would land on the shell's prompt. */
void terminal_close(void)
{
    (void)fputs(GIVE_SCREEN_BACK, stdout);
    (void)fflush(stdout);
    (void)tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved_mode);
    handle_signals(SIG_DFL);
    if (ending_signal) {
        (void)raise(ending_signal);
    }
}

/* Ctrl-Z: the shell gets a sound terminal until `fg`. */
static void suspend(void)
{
    must_suspend = 0;
    terminal_close();
    (void)raise(SIGTSTP);
    take_terminal();
}

int terminal_read(char *keys, int capacity, int timeout_ms)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    const int ready = poll(&input, 1, timeout_ms);
    if (ending_signal || (ready < 0 && errno != EINTR)) {
        return -1;
    }
    if (must_suspend) {
        suspend();
        return 0;
    }
    if (ready <= 0) {
        return 0;
    }
    const ssize_t count = read(STDIN_FILENO, keys, (size_t)capacity);
    return count > 0 ? (int)count : -1;
}

/* ---- Drawing ---- */

static void put_style(Style style)
{
    if (colours) {
        (void)fputs(style_codes[style], stdout);
    }
}

static void put_border(const char *const corners[2], const char *title)
{
    int column = 0;
    (void)fputs(corners[0], stdout);
    if (title) {
        (void)printf("%s %s ", glyphs->across, title);
        column = (int)strlen(title) + 3;
    }
    for (; column < SCREEN_COLUMNS; column++) {
        (void)fputs(glyphs->across, stdout);
    }
    (void)fputs(corners[1], stdout);
}

static void put_line(const ScreenLine *line)
{
    (void)fputs(glyphs->down, stdout);
    put_style(line->style);
    for (const char *c = line->text; *c; c++) {
        switch (*c) {
        case SCREEN_BAR_FULL: (void)fputs(glyphs->bar_full, stdout); break;
        case SCREEN_BAR_EMPTY: (void)fputs(glyphs->bar_empty, stdout); break;
        default: (void)putchar(*c); break;
        }
    }
    put_style(STYLE_PLAIN);
    (void)printf("%*s%s", SCREEN_COLUMNS - (int)strlen(line->text), "", glyphs->down);
}

static void put_row(const Screen *screen, int row)
{
    if (row == 0) {
        put_border(glyphs->top, screen->title);
    } else if (row == BOX_ROWS - 1) {
        put_border(glyphs->bottom, NULL);
    } else {
        put_line(&screen->lines[row - 1]);
    }
}

static bool row_changed(const Screen *screen, int row)
{
    if (row == 0 || row == BOX_ROWS - 1) {
        return screen->title != shown.title;
    }
    const ScreenLine *now = &screen->lines[row - 1];
    const ScreenLine *before = &shown.lines[row - 1];
    return now->style != before->style || strcmp(now->text, before->text) != 0;
}

/* Where to start, counting from 1, to centre `size` cells in `room`. */
static int centred(int size, int room)
{
    return room > size ? 1 + (room - size) / 2 : 1;
}

void terminal_draw(const Screen *screen)
{
    const bool whole = must_redraw;
    if (whole) {
        must_redraw = 0;
        (void)fputs("\033[2J", stdout);
    }
    struct winsize window = {0};
    (void)ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    const int top = centred(BOX_ROWS, window.ws_row);
    const int left = centred(BOX_COLUMNS, window.ws_col);
    const int rows = window.ws_row > 0 && window.ws_row < BOX_ROWS ? window.ws_row : BOX_ROWS;
    for (int row = 0; row < rows; row++) {
        if (whole || row_changed(screen, row)) {
            (void)printf("\033[%d;%dH", top + row, left);
            put_row(screen, row);
        }
    }
    (void)fflush(stdout);
    shown = *screen;
}

void terminal_print(const Screen *screen)
{
    for (int row = 0; row < BOX_ROWS; row++) {
        put_row(screen, row);
        (void)putchar('\n');
    }
}
