// A camera with parallel projection, which sees a scene's effects alone.
#include "app/bake/bake.h"

#include "app/job.h"

#include <string.h>

// The library and the shaders think in perspective. From this many windows away, it hardly shows.
#define EYE_DISTANCE 60.0f

static bool set_each(scene *target, const char *key, const char *value, error *problem) {
    for (int i = 0; i < target->param_count; i++) {
        soot_param param;
        scene_describe_param(target, i, &param);
        if (strcmp(param.key, key) == 0 &&
            !scene_set(target, target->params[i].path, value, problem)) {
            return false;
        }
    }
    return true;
}

static bool open_player(player *opened, const options *given, bool repeats, error *problem) {
    if (!player_open(opened, given->scenes.words[0], given, true, problem) ||
        !set_each(opened->scene, "cutaway", "off", problem) ||
        (!repeats && !set_each(opened->scene, "repeat", "never", problem))) {
        return false;
    }
    scene_restart(opened->scene);
    return true;
}

static v3 carrier_position(const scene *from) {
    return from->camera_carrier
               ? node_transform(from->camera_carrier, scene_info(from).moment).origin
               : v3_all(0);
}

// It faces the way that the scene's camera does, and the pivot is where the first effect stands.
static transform find_axes(const scene *from, double pitch) {
    v3 heading = v3_sub(from->camera->position, from->camera->target);
    heading.y = 0;
    heading = from->frames_itself || v3_length(heading) < 1e-6f ? (v3){0, 0, 1} : v3_unit(heading);

    const float turns = (float)pitch / 360;
    transform axes = {.x = v3_cross((v3){0, 1, 0}, heading)};
    axes.z = v3_add(v3_scale(heading, cos_turns(turns)), (v3){0, sin_turns(turns), 0});
    axes.y = v3_cross(axes.z, axes.x);
    for (int i = from->node_count - 1; i >= 0; i--) {
        if (from->nodes[i].effect_path) {
            axes.origin = v3_sub(from->nodes[i].pose.position, carrier_position(from));
        }
    }
    return axes;
}

bool bake_studio_open(bake_studio *opened, const options *given, const bake_options *asked,
                      error *problem) {
    *opened = (bake_studio){0};
    if (!open_player(&opened->present, given, true, problem)) {
        return false;
    }
    const scene *current = opened->present.scene;
    if (current->stage->view != VIEW_VISIBLE) {
        return fail(problem, SOOT_UNSUPPORTED,
                    "%s has a thermal view, which cannot be baked; add --set stage.view=visible",
                    current->name);
    }
    opened->axes = find_axes(current, asked->pitch);
    return display_open_offscreen(&opened->screen, (draw_path)given->draw, problem);
}

void bake_studio_close(bake_studio *old) {
    display_close(&old->screen);
    loop_merger_free(&old->merger);
    player_close(&old->present);
    player_close(&old->future);
}

bool bake_studio_reopen(bake_studio *studio, const options *given, bool repeats, error *problem) {
    renderer_forget_scene(studio->screen.drawer);
    player_close(&studio->present);
    return open_player(&studio->present, given, repeats, problem);
}

bool bake_studio_start_loop(bake_studio *studio, const options *given, double start, double length,
                            error *problem) {
    studio->loop_start = start;
    studio->loop_length = length;
    return open_player(&studio->future, given, true, problem);
}

transform bake_studio_axes(const bake_studio *studio, const scene *world) {
    transform axes = studio->axes;
    axes.origin = v3_add(axes.origin, carrier_position(world));
    return axes;
}

bool bake_studio_run_until(bake_studio *studio, double time, error *problem) {
    return job_run_until(studio->present.scene, time, problem) &&
           (!studio->future.scene ||
            job_run_until(studio->future.scene, time + studio->loop_length, problem));
}

static bool prepare(const bake_studio *studio, player *from, bounds window, v3 sun, shot *picture,
                    error *problem) {
    const transform axes = bake_studio_axes(studio, from->scene);
    const v3 centre = v3_lerp(window.low, window.high, 0.5f), half = v3_sub(window.high, centre);
    const float distance = maxf(EYE_DISTANCE * maxf(half.x, half.y), 3 * half.z);
    const float tangents[2] = {half.x / distance, half.y / distance};

    // The library skips hidden billows, but not in a loop, which may fade what hides them.
    const bool skips = !studio->future.scene;
    picture->subject_distance = distance;
    picture->view = (soot_view){
        .size = sizeof(soot_view),
        .eye = v3_add_scaled(transform_point(&axes, centre), axes.z, distance),
        .forward = v3_scale(axes.z, -1),
        .up = axes.y,
        .tan_half_fov = {skips ? tangents[0] : 0, skips ? tangents[1] : 0},
        .sun = sun,
        .economy = maxf(picture->view.economy, shot_economy(picture)),
        .wants_details = 1, // Loops and motion vectors need ages and velocities.
    };
    const bool ok = shot_prepare(picture, from->scene, &from->frames, problem);
    memcpy(picture->view.tan_half_fov, tangents, sizeof tangents);
    return ok;
}

bool bake_studio_aim(bake_studio *studio, shot settings, bounds window, v3 sun, error *problem) {
    shot *aimed = &studio->aimed;
    *aimed = settings;
    if (!prepare(studio, &studio->present, window, sun, aimed, problem)) {
        return false;
    }
    if (!studio->future.scene) {
        return true;
    }

    const double elapsed = scene_info(aimed->scene).time - studio->loop_start;
    aimed->loop_length = studio->loop_length;
    aimed->loop_phase = clampf((float)(elapsed / studio->loop_length), 0, 1);
    return prepare(studio, &studio->future, window, sun, &settings, problem) &&
           (loop_merge(&studio->merger, aimed, &settings) || fail_plainly(problem, SOOT_NO_MEMORY));
}

bool bake_studio_draw(bake_studio *studio, render_pass pass, float *values, error *problem) {
    renderer *drawer = studio->screen.drawer;
    studio->aimed.pass = pass;
    renderer_upload(drawer, &studio->aimed);
    if (!renderer_draw(drawer, &studio->aimed, problem)) {
        return false;
    }
    renderer_read_values(drawer, values);
    return true;
}
