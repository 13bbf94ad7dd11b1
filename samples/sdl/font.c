#include "font.h"

#include <ctype.h>
#include <string.h>

enum {
    COLUMNS = 5,
    ROWS = 7,
    ADVANCE = COLUMNS + 1,
    PER_STRIP = 14
};

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!-?";
static const char *const strips[][ROWS] = {
    {
        " ###  ####   #### ####  ##### #####  #### #   # #####   ### #   # #     #   # #   #",
        "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ##  #",
        "#   # #   # #     #   # #     #     #     #   #   #       # # #   #     # # # ##  #",
        "#   # ####  #     #   # ####  ####  #  ## #####   #       # ##    #     # # # # # #",
        "##### #   # #     #   # #     #     #   # #   #   #       # # #   #     #   # #  ##",
        "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # #  ##",
        "#   # ####   #### ####  ##### #      #### #   # #####  ###  #   # ##### #   # #   #",
    },
    {
        " ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###    #  ",
        "#   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # #   #  ##  ",
        "#   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #   #   #  ",
        "#   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   # # #   #  ",
        "#   # #     # # # #   #     #   #   #   #  # #  # # #  # #    #    #    #   #   #  ",
        "#   # #     #  #  #   #     #   #   #   #  # #  ## ## #   #   #   #     #   #   #  ",
        " ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###   ### ",
    },
    {
        "####  ####  #   # #####  ###  #####  ###   ###                      #          ### ",
        "    #     # #   # #     #         # #   # #   #                     #         #   #",
        "    #     # #   # ####  #        #  #   # #   #               #     #             #",
        " ###   ###  #####     # ####    #    ###   ####                     #    ###    ## ",
        "#         #     #     # #   #   #   #   #     #                     #           #  ",
        "#         #     #     # #   #   #   #   #     #         #     #                    ",
        "##### ####      # ####   ###    #    ###   ###    #    #            #           #  ",
    },
};

static void draw_glyph(SDL_Renderer *out, Vec at, float dot, SDL_Color color, size_t index)
{
    for (int row = 0; row < ROWS; row++) {
        const char *dots = strips[index / PER_STRIP][row] + index % PER_STRIP * ADVANCE;
        for (int column = 0; column < COLUMNS; column++) {
            if (dots[column] == '#') {
                const Vec corner = {at.x + (float)column * dot, at.y + (float)row * dot};
                fill_box(out, (SDL_FRect){corner.x, corner.y, dot, dot}, color);
            }
        }
    }
}

float text_width(const char *text, float dot)
{
    return ((float)(strlen(text) * ADVANCE) - 1.0f) * dot;
}

void draw_text(SDL_Renderer *out, Vec top_left, float dot, SDL_Color color, const char *text)
{
    Vec at = {roundf(top_left.x), roundf(top_left.y)}; /* whole pixels keep the dots square */
    for (; *text != '\0'; text++) {
        const char *found = strchr(alphabet, toupper((unsigned char)*text));
        if (found != NULL) {
            draw_glyph(out, at, dot, color, (size_t)(found - alphabet));
        }
        at.x += ADVANCE * dot;
    }
}

void draw_centred(SDL_Renderer *out, Vec top_middle, float dot, SDL_Color color, const char *text)
{
    draw_text(out, (Vec){top_middle.x - text_width(text, dot) / 2, top_middle.y}, dot, color, text);
}
