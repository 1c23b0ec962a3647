#include "app/bench/bench_figures.h"

#include "app/ui/axis.h"

#include <stb_image_write.h>

enum {
    LEFT = 62,
    TOP = 12,
    PLOT_WIDTH = 560,
    PLOT_HEIGHT = 190,
    RIGHT = 48,
    BOTTOM = 28
};

typedef struct base64_writer {
    FILE *stream;
    uint32_t bits;
    int bit_count;
} base64_writer;

static void write_digit(base64_writer *to) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    to->bit_count -= 6;
    fputc(digits[to->bits >> to->bit_count & 63], to->stream);
}

static void write_base64(void *writer, void *bytes, int count) {
    base64_writer *to = writer;
    for (int i = 0; i < count; i++) {
        to->bits = to->bits << 8 | ((const uint8_t *)bytes)[i];
        to->bit_count += 8;
        while (to->bit_count >= 6) {
            write_digit(to);
        }
    }
}

static void finish_base64(base64_writer *to) {
    const int missing = (6 - to->bit_count) % 6;
    if (missing > 0) {
        to->bits <<= missing;
        to->bit_count = 6;
        write_digit(to);
        fputs(missing == 4 ? "==" : "=", to->stream);
    }
}

void bench_write_thumbnail(FILE *page, const image *thumbnail) {
    if (!thumbnail->pixels) {
        return;
    }

    base64_writer to = {.stream = page};
    fputs("<img alt=\"A frame of the scene\" src=\"data:image/png;base64,", page);
    stbi_write_png_to_func(write_base64, &to, thumbnail->width, thumbnail->height, 4,
                           thumbnail->pixels, 0);
    finish_base64(&to);
    fputs("\">\n", page);
}

static double height_of(double ms, double top_ms) {
    return TOP + PLOT_HEIGHT * (1 - ms / top_ms);
}

static void write_level(FILE *page, const char *style, double y) {
    fprintf(page, "<path class=\"%s\" d=\"M%d %.1fh%d\"/>", style, LEFT, y, PLOT_WIDTH);
}

// Where frames outnumber pixels, each pixel shows its slowest, so that no spike is lost.
static void write_run(FILE *page, const frame_sample *samples, int frames, int run, double top_ms) {
    const int points = mini(maxi(frames, 2), PLOT_WIDTH);

    fprintf(page, "<polyline class=\"run%d\" points=\"", run % 5);
    for (int point = 0; point < points; point++) {
        const int first = (int)((int64_t)point * frames / points);
        const int end = (int)((int64_t)(point + 1) * frames / points);

        double slowest = samples[first].total_ms;
        for (int i = first + 1; i < end; i++) {
            slowest = fmax(slowest, samples[i].total_ms);
        }
        fprintf(page, "%.1f,%.1f ", LEFT + (double)PLOT_WIDTH * point / (points - 1),
                height_of(slowest, top_ms));
    }
    fprintf(page, "\"><title>Run %d</title></polyline>\n", run + 1);
}

void bench_write_plot(FILE *page, const bench_case *result, const bench_options *own) {
    double slowest = 0;
    for (size_t i = 0; i < bench_sample_count(own); i++) {
        slowest = fmax(slowest, result->samples[i].total_ms);
    }
    const double step = round_up_for_axis(fmax(slowest, 1e-6) / 5);
    const int steps = (int)(slowest / step) + 1;
    const double top_ms = step * steps;

    fprintf(page,
            "<svg role=\"img\" aria-label=\"The time of each frame\" viewBox=\"0 0 %d %d\">\n",
            LEFT + PLOT_WIDTH + RIGHT, TOP + PLOT_HEIGHT + BOTTOM);

    for (int i = 0; i <= steps; i++) {
        const double y = height_of(step * i, top_ms);
        write_level(page, "grid", y);
        fprintf(page, "<text class=\"end\" x=\"%d\" y=\"%.1f\">%g ms</text>\n", LEFT - 6, y + 4,
                step * i);
    }

    const int baseline = TOP + PLOT_HEIGHT + 18;
    fprintf(page, "<text x=\"%d\" y=\"%d\">frame 1</text>", LEFT, baseline);
    fprintf(page, "<text class=\"end\" x=\"%d\" y=\"%d\">frame %d</text>\n", LEFT + PLOT_WIDTH,
            baseline, own->frames);

    for (int run = 0; run < own->runs; run++) {
        write_run(page, result->samples + (size_t)run * (size_t)own->frames, own->frames, run,
                  top_ms);
    }

    const double mean_y = height_of(result->frame_ms.mean, top_ms);
    write_level(page, "mean", mean_y);
    fprintf(page, "<text x=\"%d\" y=\"%.1f\">mean</text>\n</svg>\n", LEFT + PLOT_WIDTH + 6,
            mean_y + 4);
}
