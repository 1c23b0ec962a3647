#include "render/overlay.h"

#include "base/embedded.h"
#include "render/passes.h"

#include <stb_truetype.h>
#include <stdlib.h>

// This header defines functions that are not all used here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

// Holds one font, or none if the build found none. stb_truetype is safe only on a trusted font.
extern const embedded_file builtin_fonts[];

enum {
    FIRST_GLYPH = 32,
    GLYPH_COUNT = 224,
    SHEET_SIDE = 1024,
    EASY_FONT_HEIGHT = 12
};

typedef struct overlay_vertex {
    float x, y, u, v;
    uint8_t rgba[4];
} overlay_vertex;

struct overlay {
    GLuint texture, vertex_array, buffer;
    float font_height;
    text_metrics metrics;
    stbtt_bakedchar glyphs[GLYPH_COUNT];
    uint8_t pixels[SHEET_SIDE * SHEET_SIDE];
    overlay_vertex *vertices;
    int count, capacity;
};

overlay *overlay_create(void) {
    overlay *created = calloc(1, sizeof *created);
    if (!created) {
        return NULL;
    }
    created->texture = texture_create(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glGenVertexArrays(1, &created->vertex_array);
    glGenBuffers(1, &created->buffer);
    glBindVertexArray(created->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, created->buffer);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(overlay_vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(overlay_vertex),
                          buffer_offset(offsetof(overlay_vertex, rgba)));
    return created;
}

void overlay_destroy(overlay *old) {
    if (old) {
        memory_release(&(allocator){0}, old->vertices);
    }
    free(old);
}

static float easy_font_scale(const overlay *sheet) {
    return maxf(roundf(sheet->font_height / EASY_FONT_HEIGHT), 1);
}

text_metrics overlay_begin(overlay *sheet, float font_height) {
    sheet->count = 0;
    font_height = clampf(roundf(font_height), 8, 72);
    if (font_height == sheet->font_height) {
        return sheet->metrics;
    }
    sheet->font_height = font_height;
    sheet->metrics = (text_metrics){7 * easy_font_scale(sheet), roundf(1.25f * font_height)};
    if (builtin_fonts[0].name) {
        stbtt_BakeFontBitmap((const unsigned char *)builtin_fonts[0].bytes, 0, font_height,
                             sheet->pixels, SHEET_SIDE, SHEET_SIDE, FIRST_GLYPH, GLYPH_COUNT,
                             sheet->glyphs);
        sheet->metrics.advance = roundf(sheet->glyphs[0].xadvance);
    }
    sheet->pixels[0] = 255; // The baker leaves this corner free. Boxes use it.
    texture_bind(SPARE_UNIT, GL_TEXTURE_2D, sheet->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, SHEET_SIDE, SHEET_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 sheet->pixels);
    return sheet->metrics;
}

static overlay_vertex corner(float x, float y, float u, float v, uint32_t rgba) {
    return (overlay_vertex){
        x,
        y,
        u,
        v,
        {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba}};
}

// The corners go round the shape.
static void add_corners(overlay *sheet, const overlay_vertex corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    overlay_vertex *vertices = memory_reserve(&(allocator){0}, sheet->vertices, sizeof *vertices,
                                              &sheet->capacity, sheet->count + 6);
    sheet->vertices = vertices ? vertices : sheet->vertices;
    for (int i = 0; vertices && i < 6; i++) {
        vertices[sheet->count++] = corners[order[i]];
    }
}

static void add_quad(overlay *sheet, stbtt_aligned_quad quad, uint32_t rgba) {
    add_corners(sheet, (overlay_vertex[]){corner(quad.x0, quad.y0, quad.s0, quad.t0, rgba),
                                          corner(quad.x1, quad.y0, quad.s1, quad.t0, rgba),
                                          corner(quad.x1, quad.y1, quad.s1, quad.t1, rgba),
                                          corner(quad.x0, quad.y1, quad.s0, quad.t1, rgba)});
}

void overlay_line(overlay *sheet, float x0, float y0, float x1, float y1, float width,
                  uint32_t rgba) {
    const float length = hypotf(x1 - x0, y1 - y0);
    if (!isfinite(length) || length == 0) {
        return;
    }

    // Three strips side by side: the outer two fade to nothing over a pixel.
    const float across_x = (y0 - y1) / length, across_y = (x1 - x0) / length;
    const float core = maxf(0.5f * width - 0.5f, 0);
    const float offsets[] = {-core - 1, -core, core, core + 1};
    const uint32_t clear = rgba & 0xffffff00U, colors[] = {clear, rgba, rgba, clear};
    for (int i = 0; i < 3; i++) {
        const float a = offsets[i], b = offsets[i + 1];
        add_corners(sheet, (overlay_vertex[]){
                               corner(x0 + a * across_x, y0 + a * across_y, 0, 0, colors[i]),
                               corner(x1 + a * across_x, y1 + a * across_y, 0, 0, colors[i]),
                               corner(x1 + b * across_x, y1 + b * across_y, 0, 0, colors[i + 1]),
                               corner(x0 + b * across_x, y0 + b * across_y, 0, 0, colors[i + 1])});
    }
}

void overlay_box(overlay *sheet, float x, float y, float width, float height, uint32_t rgba) {
    add_quad(sheet, (stbtt_aligned_quad){.x0 = x, .y0 = y, .x1 = x + width, .y1 = y + height},
             rgba);
}

static void add_letter(overlay *sheet, float x, float y, uint32_t letter, uint32_t rgba) {
    if (builtin_fonts[0].name) {
        stbtt_aligned_quad quad;
        float baseline = y + roundf(0.92f * sheet->font_height);
        const bool known = letter >= FIRST_GLYPH && letter < FIRST_GLYPH + GLYPH_COUNT;
        stbtt_GetBakedQuad(sheet->glyphs, SHEET_SIDE, SHEET_SIDE,
                           (int)(known ? letter : '?') - FIRST_GLYPH, &x, &baseline, &quad, 1);
        add_quad(sheet, quad, rgba);
        return;
    }

    // This font draws a letter as rectangles, each of four vertices of four words.
    float strokes[64][4][4];
    char text[] = {(char)(letter >= ' ' && letter <= '~' ? letter : '?'), '\0'};
    const float scale = easy_font_scale(sheet);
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

void overlay_text(overlay *sheet, float x, float y, int max_letters, uint32_t rgba,
                  const char *text) {
    int length = 0;
    for (const char *rest = text; *rest; next_letter(&rest)) {
        length++;
    }
    for (int i = 0; i < mini(length, max_letters); i++) {
        const uint32_t letter = next_letter(&text);
        const bool cut = length > max_letters && i >= max_letters - 2;
        if (cut || letter != ' ') {
            add_letter(sheet, roundf(x) + (float)i * sheet->metrics.advance, roundf(y),
                       cut ? '.' : letter, rgba);
        }
    }
}

void overlay_draw(overlay *sheet, renderer *drawer) {
    target_bind(&drawer->output);
    program_use(&drawer->programs, "overlay.vert", "overlay.frag", " ");
    glUniform2f(uniform(&drawer->programs, "target_size"), (float)drawer->output.width,
                (float)drawer->output.height);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, sheet->texture);
    glBindVertexArray(sheet->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(overlay_vertex) * sheet->count,
                 sheet->vertices, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, sheet->count);
    glDisable(GL_BLEND);
}
