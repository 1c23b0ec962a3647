// A scene's effects as a sprite sheet.
#include "app/bake/bake.h"

#include "app/bake/bake_files.h"
#include "app/commands/commands.h"
#include "app/job.h"

enum {
    USUAL_GUTTER = 4,
    SMALLEST_CELL = 4,
    LARGEST_DRAWING = 8192
};

#define AT(field) offsetof(bake_options, field)

static const flag flags[] = {
    {"-o", "SHEET.png", TEXT, AT(output), 0, 0, "where to write it; SHEET.json goes beside it"},
    {"--grid", "CxR", SIZE, AT(grid), 1, LARGEST_GRID, "columns and rows of cells (8x8)"},
    {"--size", "WxH", SIZE, AT(size), 1, 8192, "of the whole sheet, in pixels (2048x2048)"},
    {"--loop", NULL, SWITCH, AT(loop), 0, 0, "make a cycle with no seam"},
    {"--from", "A", REAL, AT(from), 0, 1e6, "the first cell's moment (the first that is visible)"},
    {"--to", "B", REAL, AT(to), 0, 1e6, "where the sheet ends; that moment is left out"},
    {"--fps", "N", REAL, AT(fps), 1, 1000, "frames a second, in place of --to (30 for a loop)"},
    {"--times", TIMES_NAMES, CHOICE, AT(times), 0, 0,
     "uneven gives more cells to where more happens (even)"},
    {"--fade", "SECONDS", REAL, AT(fade), 0, 1e6,
     "fade out at the end (a third of it, if bake cuts it short)"},
    {"--alpha", ALPHA_NAMES, CHOICE, AT(alpha), 0, 0, "how colour is stored (premultiplied)"},
    {"--blend", BLEND_NAMES, CHOICE, AT(blend), 0, 0,
     "the space that your engine blends in (linear)"},
    {"--width", "METRES", REAL, AT(width), 0, 1e6, "how much a cell shows (fitted to all frames)"},
    {"--pitch", "DEGREES", REAL, AT(pitch), -90, 90, "look down by this much (0)"},
    {"--gutter", "PIXELS", WHOLE, AT(gutter), 0, 1024,
     "left empty along each side of a cell (4, or less in small ones)"},
    {"--supersample", "N", WHOLE, AT(supersample), 1, 8, "draw N times as wide and high (2)"},
    {"--quality", QUALITY_NAMES "|auto", CHOICE, AT(quality), 0, 0, "of the drawing (high)"},
    {"--pack", NULL, SWITCH, AT(pack), 0, 0, "trim the frames, and pack them into a smaller sheet"},
    {"--atlas", NULL, SWITCH, AT(atlas), 0, 0,
     "also write TexturePacker's JSON, as --pack and uneven times do"},
    {"--godot", GODOT_NAMES, CHOICE, AT(godot), 0, 0, "also write a scene for Godot 4"},
    {"--emission", NULL, SWITCH, AT(wanted[SHEET_EMISSION]), 0, 0, "also write the glow alone"},
    {"--normals", NULL, SWITCH, AT(wanted[SHEET_NORMAL]), 0, 0, "also write a normal map"},
    {"--motion", NULL, SWITCH, AT(wanted[SHEET_MOTION]), 0, 0, "also write motion vectors"},
    {"--six-way", NULL, SWITCH, AT(wanted[SHEET_LIT_POSITIVE]), 0, 0,
     "also write two sheets lit from six sides"},
};

static const bake_options defaults = {
    .grid = {8, 8},
    .size = {2048, 2048},
    .gutter = UNSET,
    .supersample = 2,
    .quality = QUALITY_HIGH,
    .from = UNSET,
    .to = UNSET,
    .fps = UNSET,
    .width = UNSET,
    .fade = UNSET,
    .blend = UNSET,
    .godot = UNSET,
    .wanted[SHEET_COLOR] = true,
};

static bool check_options(const bake_options *asked, error *problem) {
    if (!asked->output || !path_has_extension(asked->output, ".png")) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "bake needs -o SHEET.png, a name that ends in .png");
    }
    if (asked->to != UNSET && asked->fps != UNSET) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "the grid sets the number of frames, so give --to or --fps but not both");
    }
    if (asked->to != UNSET && asked->to < fmax(asked->from, 0) + 1e-3) {
        return fail(problem, SOOT_BAD_ARGUMENT, "--to must be later than --from");
    }
    if (asked->loop && (asked->fade > 0 || asked->times == TIMES_UNEVEN)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "--fade and --times uneven are for one shot, and not for a --loop");
    }
    if (asked->times == TIMES_UNEVEN && asked->fps != UNSET) {
        return fail(problem, SOOT_BAD_ARGUMENT, "give --times uneven or --fps, but not both");
    }
    return asked->width == UNSET || asked->width >= 1e-3 ||
           fail(problem, SOOT_BAD_ARGUMENT, "--width must be at least 0.001");
}

// Engines cut a sheet into equal cells, so its size is rounded down to a whole number of them.
static bool lay_out(const bake_options *given, bake_plan *plan, error *problem) {
    *plan = (bake_plan){.asked = *given, .frames = given->grid[0] * given->grid[1]};
    bake_options *asked = &plan->asked;
    asked->quality = asked->quality == QUALITY_AUTO ? QUALITY_HIGH : asked->quality;
    asked->atlas = asked->atlas || asked->pack || asked->times == TIMES_UNEVEN;
    if (asked->blend == UNSET) {
        asked->blend = asked->godot == GODOT_2D ? BLEND_IN_SRGB : BLEND_IN_LINEAR;
    }
    asked->wanted[SHEET_LIT_NEGATIVE] = asked->wanted[SHEET_LIT_POSITIVE];
    for (int axis = 0; axis < 2; axis++) {
        plan->cell[axis] = asked->size[axis] / asked->grid[axis];
        asked->size[axis] = plan->cell[axis] * asked->grid[axis];
    }

    const int narrowest = mini(plan->cell[0], plan->cell[1]);
    asked->gutter = asked->gutter == UNSET ? clampi(narrowest / 8, 1, USUAL_GUTTER) : asked->gutter;
    if (narrowest < maxi(4 * asked->gutter, SMALLEST_CELL)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "cells of %dx%d pixels are too small for a gutter of %d; use a larger --size, "
                    "or a smaller --grid or --gutter",
                    plan->cell[0], plan->cell[1], asked->gutter);
    }
    return maxi(plan->cell[0], plan->cell[1]) * asked->supersample <= LARGEST_DRAWING ||
           fail(problem, SOOT_BAD_ARGUMENT,
                "a cell would be drawn more than %d pixels a side; use a smaller --supersample",
                LARGEST_DRAWING);
}

static bool bake(bake_studio *studio, const options *given, bake_plan *plan, bake_sheets *sheets,
                 error *problem) {
    bake_span span;
    if (!bake_watch(studio, given, plan, &span, problem) ||
        !bake_fit(studio, span, plan, problem)) {
        return false;
    }
    if (plan->asked.loop && !bake_studio_start_loop(studio, given, plan->moments[0],
                                                    plan->frames * plan->interval, problem)) {
        return false;
    }
    if (!bake_draw_cells(studio, plan, sheets, problem) ||
        !bake_develop(plan, studio->present.scene->stage, sheets, problem)) {
        return false;
    }
    job_show(&sheets->images[SHEET_COLOR], plan->asked.grid, 1 / plan->interval);
    if (job_is_trial()) {
        return true;
    }
    sheets->seam = plan->asked.loop ? bake_measure_seam(plan, &sheets->images[SHEET_COLOR]) : 0;
    if (!bake_arrange(plan, sheets, problem) || !bake_write(plan, sheets, problem)) {
        return false;
    }
    bake_print_report(plan, sheets);
    return true;
}

static int run(const options *given, error *problem) {
    bake_plan plan;
    if (!check_options(given->own, problem) || !lay_out(given->own, &plan, problem)) {
        return EXIT_USAGE;
    }

    bake_studio studio;
    bake_sheets sheets = {0};
    bool ok = bake_studio_open(&studio, given, &plan.asked, problem) &&
              (job_is_trial() || bake_check_paths(&plan.asked, studio.present.scene, problem));
    if (ok && !job_is_trial()) {
        player_print_warnings(&studio.present);
    }
    job_begin();
    ok = ok && bake(&studio, given, &plan, &sheets, problem);

    for (int kind = 0; kind < SHEET_KIND_COUNT; kind++) {
        free(sheets.values[kind]);
        image_free(&sheets.images[kind]);
    }
    bake_studio_close(&studio);
    job_end();
    return exit_status(ok);
}

const command bake_command = {
    .name = "bake",
    .arguments = "SCENE -o SHEET.png",
    .about = "make a sprite sheet of the effects; needs no display",
    .fewest_scenes = 1,
    .most_scenes = 1,
    .shared_flags = SIMULATING | TAKES_DRAW,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
