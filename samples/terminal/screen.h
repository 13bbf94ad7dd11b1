/* What a game shows: a titled box of centred ASCII lines. It knows nothing of terminals. */
#ifndef SCREEN_H
#define SCREEN_H

enum {
    SCREEN_ROWS = 11,
    SCREEN_COLUMNS = 44
};

typedef enum {
    STYLE_PLAIN,
    STYLE_FAINT,
    STYLE_BOLD,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_DANGER
} Style;

typedef struct {
    char text[SCREEN_COLUMNS + 1];
    Style style;
} ScreenLine;

/* All zero is a blank screen. */
typedef struct {
    const char *title;
    ScreenLine lines[SCREEN_ROWS];
} Screen;

/* A bar is made of these, which a terminal may draw as blocks. */
#define SCREEN_BAR_FULL '#'
#define SCREEN_BAR_EMPTY '~'

/* Centres a line, formatted as by printf. */
void screen_print(Screen *screen, int row, Style style, const char *format, ...)
#ifdef __GNUC__
    __attribute__((format(printf, 4, 5)))
#endif
    ;

/* A bar that is `part` full (0 to 1), and goes from green to red as it empties. */
void screen_bar(Screen *screen, int row, float part);

#endif
