#include "screen.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BAR_WIDTH 30

void screen_print(Screen *screen, int row, Style style, const char *format, ...)
{
    char text[SCREEN_COLUMNS + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    ScreenLine *line = &screen->lines[row];
    const size_t length = strlen(text);
    const size_t margin = (SCREEN_COLUMNS - length) / 2;
    memset(line->text, ' ', margin);
    memcpy(line->text + margin, text, length + 1);
    line->style = style;
}

static Style bar_style(float part)
{
    if (part > 0.5f) {
        return STYLE_GOOD;
    }
    return part > 0.25f ? STYLE_WARNING : STYLE_DANGER;
}

void screen_bar(Screen *screen, int row, float part)
{
    char bar[BAR_WIDTH + 1] = "";
    for (int cell = 0; cell < BAR_WIDTH; cell++) {
        bar[cell] = (float)cell / BAR_WIDTH < part ? SCREEN_BAR_FULL : SCREEN_BAR_EMPTY;
    }
    screen_print(screen, row, bar_style(part), "%s", bar);
}
