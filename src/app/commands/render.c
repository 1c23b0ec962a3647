// One picture, a run of numbered ones, or a video.
#include "app/commands/render.h"

#include "app/commands/commands.h"
#include "app/job.h"

#define DEFAULT_FPS 30.0

typedef struct render_options {
    double time, from, to, fps;
    const char *output;
    word_list split;
    bool overdraw;
} render_options;

#define AT(field) offsetof(render_options, field)

static const flag flags[] = {
    {"--time", "T", REAL, AT(time), 0, 1e6, "the moment of one picture, in simulated seconds"},
    {"--from", "A", REAL, AT(from), 0, 1e6, "the moment of a range's first frame (0)"},
    {"--to", "B", REAL, AT(to), 0, 1e6, "where the range ends; that moment is left out"},
    {"--fps", "N", REAL, AT(fps), 1, 1000, "a range's frames a second (30)"},
    {"-o", "FILE", TEXT, AT(output), 0, 0, "NAME.png; for a range DIR/%04d.png, " VIDEO_EXTENSIONS},
    {"--split", "PATH=VALUE", ASSIGNMENT, AT(split), 0, 0,
     "draw it twice, with this change on the right; may be repeated"},
    {"--overdraw", NULL, SWITCH, AT(overdraw), 0, 0, "show how many sprites cover each pixel"},
};

static const render_options defaults = {.time = UNSET, .from = UNSET, .to = UNSET, .fps = UNSET};

// Frames are numbered from time 0, so that the parts of a split-up job fit together.
typedef struct frame_range {
    double from, fps;
    long first_number;
    int count;
} frame_range;

static frame_range range_of(const render_options *own) {
    if (own->time != UNSET) {
        return (frame_range){.from = own->time, .fps = DEFAULT_FPS, .count = 1};
    }
    const double from = own->from == UNSET ? 0 : own->from;
    const double fps = own->fps == UNSET ? DEFAULT_FPS : own->fps;
    const double frames = ceil((own->to - from - 2e-6) * fps);
    return (frame_range){from, fps, lround(from * fps), (int)fmax(frames, 1)};
}

static int check_usage(const options *given, error *problem) {
    const render_options *own = given->own;
    const bool is_range = own->from != UNSET || own->to != UNSET || own->fps != UNSET;
    if (!own->output || (own->time == UNSET && own->to == UNSET)) {
        return usage_error(problem,
                           "render needs --time T and -o FILE.png, or --from A --to B and -o FILE");
    }
    if (own->time != UNSET && is_range) {
        return usage_error(problem,
                           "--time is for one picture; --from, --to and --fps are for a range");
    }
    if (is_range && own->to <= range_of(own).from) {
        return usage_error(problem, "--to must be later than --from");
    }
    if (own->split.count > 0 && given->size[0] < 2) {
        return usage_error(problem, "--split needs a picture at least 2 pixels wide");
    }

    const bool is_png = path_has_extension(own->output, ".png");
    if (!is_range && !is_png) {
        return usage_error(problem,
                           "one picture is a PNG, so the name '%s' must end in .png; a video needs "
                           "--from A --to B",
                           own->output);
    }
    if (is_range &&
        !(is_png ? render_name_has_mark(own->output) : video_knows_extension(own->output))) {
        return usage_error(
            problem,
            "a range needs a name such as frames/%%04d.png, or one that ends in " VIDEO_EXTENSIONS
            ", not '%s'",
            own->output);
    }
    return EXIT_SUCCESS;
}

static bool shoot_range(render_studio *studio, frame_range frames, render_destination *to,
                        error *problem) {
    bool ok = true;
    job_start_part("Frame", frames.count);
    for (int i = 0; ok && i < frames.count; i++) {
        image picture = {0};
        ok = render_studio_shoot(studio, frames.from + i / frames.fps, &picture, problem) &&
             job_count_step(problem) &&
             render_destination_add(to, frames.first_number + i, &picture, problem);
        if (ok) {
            job_show(&picture, (int[]){1, 1}, frames.fps);
        }
        image_free(&picture);
    }
    return ok;
}

static int run(const options *given, error *problem) {
    const render_options *own = given->own;
    const int status = check_usage(given, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }

    render_studio studio;
    bool ok = render_studio_open(&studio, given, &own->split, problem);
    studio.settings.pass = own->overdraw ? PASS_OVERDRAW : PASS_PICTURE;

    job_begin();
    const frame_range frames = range_of(own);
    render_destination to = {.name = own->output, .numbered = own->time == UNSET};
    for (int i = 0; ok && i < studio.side_count; i++) {
        ok = render_destination_check(&to, studio.sides[i].scene, frames.first_number, frames.count,
                                      problem);
    }
    if (ok) {
        player_print_warnings(&studio.sides[0]);
    }
    ok = ok && render_destination_open(&to, given->size, frames.fps, problem) &&
         shoot_range(&studio, frames, &to, problem);
    ok = render_destination_close(&to, ok, problem);
    render_studio_close(&studio);
    job_end();
    return exit_status(ok);
}

const command render_command = {
    .name = "render",
    .arguments = "SCENE --time T -o FILE.png",
    .about = "draw a picture, numbered frames or a video; needs no display",
    .fewest_scenes = 1,
    .most_scenes = 1,
    .shared_flags = SIMULATING | TAKES_PICTURE | TAKES_DRAW,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
