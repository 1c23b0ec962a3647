// Text for the overlay. The font is baked at each size that is used, so that it is sharp.
#include "base/embedded.h"
#include "overlay/overlay_state.h"

#include <string.h>

// This header defines functions that are not all used here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

// Holds one font, or none if the build found none. stb_truetype is safe only on a trusted font.
extern embedded_file builtin_fonts[];

enum {
    EASY_FONT_HEIGHT = 12
};

static const float size_shares[TEXT_SIZE_COUNT] = {
    [TEXT_NORMAL] = 1, [TEXT_SMALL] = 0.86f, [TEXT_LARGE] = 1.4f};

static float easy_font_scale(const font_face *face) {
    return maxf(roundf(face->height / EASY_FONT_HEIGHT), 1);
}

// Bakes it into the sheet from the row `top` down, and returns the first row that is left.
static int bake_face(font_face *face, uint8_t *pixels, int top) {
    const int rows =
        stbtt_BakeFontBitmap((const unsigned char *)builtin_fonts[0].bytes, 0, face->height,
                             pixels + top * LETTERS_WIDTH, LETTERS_WIDTH, LETTERS_HEIGHT - top,
                             FIRST_GLYPH, GLYPH_COUNT, face->glyphs);
    for (stbtt_bakedchar *each = face->glyphs; each < face->glyphs + GLYPH_COUNT; each++) {
        each->y0 = (unsigned short)(each->y0 + top);
        each->y1 = (unsigned short)(each->y1 + top);
    }
    face->metrics.advance = roundf(face->glyphs[0].xadvance);
    return top + maxi(rows, 0);
}

static void bake_faces(overlay *sheet, float font_height) {
    static unsigned bakings;
    uint8_t *pixels = memset(sheet->letters, 0, sizeof sheet->letters);
    sheet->baking = ++bakings;
    for (int size = 0, top = 0; size < TEXT_SIZE_COUNT; size++) {
        font_face *face = &sheet->faces[size];
        face->height = roundf(font_height * size_shares[size]);
        face->metrics = (text_metrics){7 * easy_font_scale(face), roundf(1.25f * face->height)};
        top = builtin_fonts[0].name ? bake_face(face, pixels, top) : 0;
    }

    pixels[0] = 255; // The baker leaves this corner free.
}

text_metrics overlay_begin(overlay *sheet, float font_height) {
    sheet->count = 0;
    font_height = clampf(roundf(font_height), 8, 72);
    if (font_height != sheet->faces[TEXT_NORMAL].height) {
        bake_faces(sheet, font_height);
    }
    return overlay_use_size(sheet, TEXT_NORMAL);
}

text_metrics overlay_use_size(overlay *sheet, text_size size) {
    sheet->face = &sheet->faces[size];
    return sheet->face->metrics;
}

static void add_baked_letter(overlay *sheet, float x, float y, uint32_t letter, uint32_t rgba) {
    stbtt_aligned_quad quad;
    float baseline = y + roundf(0.92f * sheet->face->height);
    const bool known = letter >= FIRST_GLYPH && letter < FIRST_GLYPH + GLYPH_COUNT;
    stbtt_GetBakedQuad(sheet->face->glyphs, LETTERS_WIDTH, LETTERS_HEIGHT,
                       (int)(known ? letter : '?') - FIRST_GLYPH, &x, &baseline, &quad, 1);

    overlay_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2, bottom = i >= 2;
        corners[i] = overlay_corner(right ? quad.x1 : quad.x0, bottom ? quad.y1 : quad.y0, rgba);
        corners[i].u = right ? quad.s1 : quad.s0;
        corners[i].v = bottom ? quad.t1 : quad.t0;
    }
    overlay_add(sheet, corners, 4);
}

static void add_letter(overlay *sheet, float x, float y, uint32_t letter, uint32_t rgba) {
    if (builtin_fonts[0].name) {
        add_baked_letter(sheet, x, y, letter, rgba);
        return;
    }

    // This font draws a letter as rectangles, each of four vertices of four words.
    float strokes[64][4][4];
    char text[] = {(char)(letter >= ' ' && letter <= '~' ? letter : '?'), '\0'};
    const float scale = easy_font_scale(sheet->face);
    const int count = stb_easy_font_print(0, 3, text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        const float *low = strokes[i][0], *high = strokes[i][2];
        overlay_box(sheet, x + low[0] * scale, y + low[1] * scale, (high[0] - low[0]) * scale,
                    (high[1] - low[1]) * scale, rgba);
    }
}

// Only letters of one or two bytes are in the font; longer ones come out as something past it.
static uint32_t next_letter(const char **text) {
    uint32_t letter = (unsigned char)*(*text)++;
    while (((unsigned char)**text & 0xc0U) == 0x80) {
        const uint32_t more = (unsigned char)*(*text)++ & 0x3fU;
        letter = letter >= 0xc0 && letter < 0xe0 ? (letter & 0x1fU) << 6 | more : 0xffff;
    }
    return letter;
}

int overlay_count_letters(const char *text) {
    int count = 0;
    for (; *text; next_letter(&text)) {
        count++;
    }
    return count;
}

void overlay_text(overlay *sheet, float x, float y, int max_letters, uint32_t rgba,
                  const char *text) {
    const int length = overlay_count_letters(text);
    for (int i = 0; i < mini(length, max_letters); i++) {
        const uint32_t letter = next_letter(&text);
        const bool cut = length > max_letters && i >= max_letters - 2;
        if (cut || letter != ' ') {
            add_letter(sheet, roundf(x) + (float)i * sheet->face->metrics.advance, roundf(y),
                       cut ? '.' : letter, rgba);
        }
    }
}
