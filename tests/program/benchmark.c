// The benchmark's arithmetic, on traces whose answers are known.
//
// This program brings its own clock, glFinish() and buffer swap, which take the place of the
// libraries'. The real `bench` command then runs, and every time that it sees is one that a test
// chose.
#include "app/bench/compare.h"
#include "app/commands/commands.h"
#include "app/printable.h"
#include "support/scenes.h"

#include <cJSON.h>

static struct {
    Uint64 nanoseconds;
    Uint64 reading_ns; // What it costs to look at the clock.

    double untimed_ms;     // Of each of a run's first draws.
    const double *draw_ms; // Of the others, in turn and round again.
    int trace_length, frames, draws;

    double swap_ms, refresh_ms;
} fake;

Uint64 SDL_GetPerformanceFrequency(void) {
    return 1000000000;
}

Uint64 SDL_GetPerformanceCounter(void) {
    return fake.nanoseconds += fake.reading_ns;
}

void glFinish(void);
void glFinish(void) {
    if (!fake.draw_ms) {
        return;
    }
    const int run = fake.draws / (UNTIMED_FRAMES + fake.frames);
    const int frame = fake.draws++ % (UNTIMED_FRAMES + fake.frames) - UNTIMED_FRAMES;
    const double ms =
        frame < 0 ? fake.untimed_ms : fake.draw_ms[(run * fake.frames + frame) % fake.trace_length];
    fake.nanoseconds += (Uint64)(1e6 * ms);
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    (void)window;
    const Uint64 tick = (Uint64)(1e6 * fake.refresh_ms);
    fake.nanoseconds += (Uint64)(1e6 * fake.swap_ms);
    fake.nanoseconds += tick > 0 ? tick - fake.nanoseconds % tick : 0;
}

// Returns the report's only scene. It lasts until the next call.
static const cJSON *bench_trace(const double *draw_ms, int length, int frames, int runs,
                                double untimed_ms) {
    static cJSON *report;
    fake.draw_ms = draw_ms;
    fake.trace_length = length;
    fake.frames = frames;
    fake.untimed_ms = untimed_ms;
    fake.draws = 0;

    char words[4][FILE_PATH_MAX + 16];
    const char *json = scratch_file("report.json", "unwritten");
    snprintf(words[0], sizeof words[0], "%s",
             scratch_file("dot.scene", "format = 1\n[camera]\n[object ground]\n"));
    snprintf(words[1], sizeof words[1], "--frames=%d", frames);
    snprintf(words[2], sizeof words[2], "--runs=%d", runs);
    snprintf(words[3], sizeof words[3], "--json=%s", json);
    char *arguments[] = {words[0],      words[1],     words[2],        words[3],
                         "--threads=1", "--size=8x8", "--quality=low", "--draw=gl"};

    options given;
    error problem = {0};
    assert_true(options_parse(&given, &bench_command, (const command *[]){NULL},
                              COUNT_OF(arguments), arguments, &problem));
    bench_command.run(&given, &problem);
    assert_string_equal(problem.text, "");
    options_free(&given, &bench_command);
    fake.draw_ms = NULL;

    file_data text;
    assert_true(file_read(json, REPORT_MAX_BYTES, &text, &problem));
    cJSON_Delete(report);
    report = cJSON_Parse(text.bytes);
    file_free(&text);
    assert_non_null(report);
    return cJSON_GetObjectItem(report, "scenes")->child;
}

static double number_in(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static double frame_ms(const cJSON *result, const char *key) {
    return number_in(cJSON_GetObjectItem(result, "frame_ms"), key);
}

TEST(a_slow_frame_is_a_fraction_of_a_frame_a_second) {
    const cJSON *result = bench_trace((double[]){2000}, 1, 1, 1, 0);

    assert_near(number_in(result, "fps"), 0.5, 1e-9);
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(result, "spread")));
}

TEST(no_rate_is_shown_as_zero) {
    for (int tenths = -50; tenths < 30; tenths++) {
        const double fps = pow(10, 0.1 * tenths);
        char shown[32];
        snprintf(shown, sizeof shown, "%.*f", fps_decimals(fps, 0), fps);
        assert_near(strtod(shown, NULL), fps, 0.05 * fps);
    }
}

TEST(the_rate_is_frames_over_time_whatever_the_first_frames_cost) {
    for (int untimed_ms = 0; untimed_ms <= 5000; untimed_ms += 5000) {
        const cJSON *result = bench_trace((double[]){10, 30}, 2, 4, 2, untimed_ms);

        assert_near(number_in(result, "fps"), 50, 1e-6);
        assert_near(frame_ms(result, "worst_1pct_mean"), 30, 1e-6);
        assert_near(number_in(cJSON_GetObjectItem(result, "stages_ms"), "draw"), 20, 1e-6);
    }
}

TEST(the_percentile_and_the_worst_frames_have_their_own_names) {
    double trace[200];
    for (int i = 0; i < 200; i++) {
        trace[i] = i == 17 ? 90 : i == 60 ? 50 : i == 150 ? 20 : 10;
    }
    const cJSON *result = bench_trace(trace, 200, 100, 2, 0);

    assert_near(frame_ms(result, "median"), 10, 1e-6);
    assert_near(frame_ms(result, "p99"), 20, 1e-6);
    assert_near(frame_ms(result, "worst_1pct_mean"), 70, 1e-6);

    // The runs take 11.2 and 10.1 ms a frame.
    assert_near(cJSON_GetObjectItem(result, "runs_ms")->child->valuedouble, 11.2, 1e-6);
    assert_near(number_in(result, "spread"), 1.1 / sqrt(2) / 10.65, 1e-6);
}

TEST(a_swap_that_waits_is_told_from_one_that_is_slow) {
    static const struct {
        double swap_ms, refresh_ms;
        bool capped;
    } screens[] = {{0.1, 16.667, true}, {0.1, 4.167, true}, {5, 33.333, true},
                   {0.1, 0, false},     {5, 0, false},      {16.667, 0, false}};

    const display window = {.context = &fake, .drawer = drawer_of(DRAW_GL)};
    fake.reading_ns = 1000;
    for (int i = 0; i < COUNT_OF(screens); i++) {
        fake.swap_ms = screens[i].swap_ms;
        fake.refresh_ms = screens[i].refresh_ms;
        assert_int_equal(bench_swaps_wait(&window), screens[i].capped);
    }
    fake.reading_ns = 0;
}

TEST(gpu_time_is_given_only_when_it_can_be_true) {
    assert_true(gpu_time_is_plausible(3.9, 4));
    assert_true(gpu_time_is_plausible(0.2, 4));
    assert_false(gpu_time_is_plausible(0, 4));
    assert_false(gpu_time_is_plausible(9, 4));

    frame_sample samples[] = {
        {.total_ms = 5, .gpu_ms = 2}, {.total_ms = 5, .gpu_ms = 4}, {.total_ms = 5}};
    for (int frames = 2; frames <= 3; frames++) {
        bench_case result = {.samples = samples};
        assert_true(
            bench_summarise(&(bench_options){.frames = frames, .runs = 1}, &result, &(error){0}));
        assert_near(result.gpu_ms, frames == 2 ? 3 : 0, 1e-9);
    }
}

// Two sets of n equally spread runs have 2n - 2 degrees of freedom. The values are Student's.
TEST(intervals_follow_the_t_table) {
    static const double table[][2] = {{2, 4.303}, {5, 2.306}, {7, 2.179}, {16, 2.042}, {61, 1.980}};

    for (int i = 0; i < COUNT_OF(table); i++) {
        const int count = (int)table[i][0];
        const ratio_interval found =
            ratio_of_runs((run_statistics){10, 0.02, count}, (run_statistics){15, 0.02, count});

        assert_near(found.ratio, 1.5, 1e-12);
        assert_near(log(found.high / 1.5) / (0.02 * sqrt(2.0 / count)), table[i][1], 0.002);
        assert_near(found.low * found.high, 1.5 * 1.5, 1e-9);
    }

    const ratio_interval mean = geometric_mean((ratio_interval[]){{2, 1, 4}, {8, 4, 16}}, 2);
    assert_near(mean.ratio, 4, 1e-12);
    assert_near(mean.low, 2, 1e-12);
    assert_near(mean.high, 8, 1e-12);
}

// About normal, as the sum of twelve uniform draws.
static run_statistics noisy_runs(double mean, double spread, int count, uint32_t *seed) {
    double times[MAX_RUNS];
    for (int i = 0; i < count; i++) {
        double deviation = -6;
        for (int draw = 0; draw < 12; draw++) {
            *seed = *seed * 1664525 + 1013904223;
            deviation += *seed / 4294967296.0;
        }
        times[i] = mean * (1 + spread * deviation);
    }
    return summarise_runs(times, count);
}

TEST(nineteen_intervals_in_twenty_hold_the_true_ratio) {
    enum {
        TRIALS = 20000
    };
    uint32_t seed = 1;

    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const run_statistics before = noisy_runs(10, 0.03, 5, &seed);
        const ratio_interval found = ratio_of_runs(before, noisy_runs(12, 0.08, 7, &seed));
        held += found.low <= 1.2 && 1.2 <= found.high;
    }
    assert_between((double)held / TRIALS, 0.945, 0.965);
}

TEST(names_are_made_printable_and_cut_between_characters) {
    static const char *const cases[][2] = {
        {"火 é", "火 é"},        {"a\033[2Jb\n", "a?[2Jb?"},
        {"caf\xe9", "caf?"},     {"\xc0\xbc\xc2\x9b", "????"},
        {"\xed\xa0\x80", "???"}, {"123456火", "123456"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        char clean[9];
        copy_printable(clean, sizeof clean, cases[i][0]);
        assert_string_equal(clean, cases[i][1]);
    }
}

RUN_TESTS(CASE(a_slow_frame_is_a_fraction_of_a_frame_a_second), CASE(no_rate_is_shown_as_zero),
          CASE(the_rate_is_frames_over_time_whatever_the_first_frames_cost),
          CASE(the_percentile_and_the_worst_frames_have_their_own_names),
          CASE(a_swap_that_waits_is_told_from_one_that_is_slow),
          CASE(gpu_time_is_given_only_when_it_can_be_true), CASE(intervals_follow_the_t_table),
          CASE(nineteen_intervals_in_twenty_hold_the_true_ratio),
          CASE(names_are_made_printable_and_cut_between_characters))
