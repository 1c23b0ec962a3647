// What a benchmark ran on, and whether anything but the work set its pace.
#include "app/bench/bench.h"
#include "app/printable.h"
#include "param/words.h"

#include <string.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

#if defined(__clang__)
#define COMPILER "Clang " __clang_version__
#else
#define COMPILER "GCC " __VERSION__
#endif

enum {
    PROBE_FRAMES = 11
};

// No screen refreshes faster.
#define SHORTEST_REFRESH_MS 1.5

#if defined(__x86_64__) || defined(__i386__)
static void find_processor(char name[LABEL_MAX]) {
    unsigned words[3][4] = {0};
    for (unsigned i = 0; i < 3; i++) {
        __get_cpuid(0x80000002 + i, &words[i][0], &words[i][1], &words[i][2], &words[i][3]);
    }
    memcpy(name, words, sizeof words);
}
#else
// Boards give a model, and most Arm servers only the number of their core's design.
static void find_processor(char name[LABEL_MAX]) {
    FILE *info = fopen("/proc/cpuinfo", "r");
    if (!info) {
        return;
    }

    char line[LABEL_MAX];
    while (fgets(line, sizeof line, info)) {
        if (sscanf(line, "model name : %255[^\n]", name) == 1 ||
            sscanf(line, "Model : %255[^\n]", name) == 1) {
            break;
        }
        char part[16];
        if (sscanf(line, "CPU part : %15s", part) == 1) {
            snprintf(name, LABEL_MAX, "Arm, part %s", part);
        }
    }
    fclose(info);
}
#endif

static void name_processor(char name[LABEL_MAX]) {
    char padded[LABEL_MAX] = "";
    find_processor(padded);

    for (size_t end = strlen(padded); end > 0 && padded[end - 1] == ' '; end--) {
        padded[end - 1] = '\0';
    }
    copy_printable(name, LABEL_MAX, padded[0] ? padded + strspn(padded, " ") : "unknown");
}

bench_machine bench_describe_machine(const player *opened, const display *screen) {
    const renderer_info drawer = screen->drawer
                                     ? renderer_describe(screen->drawer)
                                     : (renderer_info){.name = "none", .version = "none"};
    bench_machine machine = {
        .draw = "none",
        .build = SOOTLIGHT_BUILD ", " COMPILER,
        .threads = opened->threads,
        .software = drawer.is_software,
    };

    name_processor(machine.cpu);
    words_pick(SIMD_NAMES, (int)scene_info(opened->scene).simd, machine.simd, sizeof machine.simd);
    copy_printable(machine.renderer, LABEL_MAX, drawer.name);
    copy_printable(machine.driver, LABEL_MAX, drawer.version);
    if (screen->drawer) {
        words_pick(DRAW_NAMES, (int)drawer.path, machine.draw, sizeof machine.draw);
    }
    return machine;
}

// The median time of a frame that draws nothing, and keeps the processor busy for `work_ms`.
static double empty_frame_ms(const display *screen, double work_ms) {
    double times[PROBE_FRAMES];
    for (int i = 0; i < PROBE_FRAMES; i++) {
        const double start = clock_now();
        while (1000 * (clock_now() - start) < work_ms) {
        }
        display_present(screen);
        renderer_wait(screen->drawer);
        times[i] = 1000 * (clock_now() - start);
    }
    return summarise_frames(times, PROBE_FRAMES).median;
}

// Drivers, compositors and frame limiters can all hold a swap back while OpenGL says that vsync is
// off, so this goes by what happens. Work adds to the time of a swap that is merely slow, and
// vanishes into that of one that waits for a tick.
bool bench_swaps_wait(const display *screen) {
    const double idle_ms = empty_frame_ms(screen, 0);
    if (idle_ms < SHORTEST_REFRESH_MS) {
        return false;
    }

    const double busy_ms = empty_frame_ms(screen, idle_ms / 2);
    return fabs(busy_ms - idle_ms) < idle_ms / 8;
}
