#include "app/commands/commands.h"
#include "app/display.h"
#include "app/output.h"
#include "app/player.h"

static bool render_picture(player *from, renderer *drawer, const options *given, error *problem) {
    scene_frame_effects(from->stage);
    soot_advance(from->stage->world, given->time, 0);
    shot picture = shot_from_options(given);
    if (!player_prepare(from, from->stage->camera, &picture, problem)) {
        return false;
    }
    renderer_upload(drawer, &picture);
    image pixels = {0};
    const bool ok = renderer_draw(drawer, &picture, problem) &&
                    renderer_read(drawer, &pixels, problem) &&
                    output_png(given->output, &pixels, problem);
    image_free(&pixels);
    return ok;
}

int command_render(const options *given, error *problem) {
    if (given->time == UNSET || !given->output) {
        return usage_error(problem, "render needs --time T and -o FILE.png");
    }
    if (!path_has_extension(given->output, ".png")) {
        return usage_error(problem, "render writes PNG, so the name '%s' must end in .png",
                           given->output);
    }
    player opened;
    if (!output_check(given->output, problem) ||
        !player_open(&opened, given->scenes.words[0], given, true, problem)) {
        return EXIT_FAILURE;
    }
    display screen;
    const bool ok = display_open_offscreen(&screen, problem) &&
                    render_picture(&opened, screen.drawer, given, problem);
    display_close(&screen);
    player_close(&opened);
    return exit_status(ok);
}
