#include "app/player.h"

#include "app/settings.h"
#include "param/words.h"

#include "scene/warnings.h"
#include <stdlib.h>
#include <string.h>

static bool apply_options(scene *target, const options *given, bool with_sets, error *problem) {
    char seed[32];
    snprintf(seed, sizeof seed, "world.seed=%d", given->seed);
    const word_list seeds = {(const char *[]){seed}, given->seed != UNSET};
    if (!settings_apply_words(target, "--set", &seeds, problem) ||
        (with_sets && !settings_apply_words(target, "--set", &given->sets, problem))) {
        return false;
    }
    scene_restart(target);
    return true;
}

bool player_open(player *opened, const char *name, const options *given, bool with_sets,
                 error *problem) {
    *opened = (player){.threads = given->threads == UNSET ? mini(threads_available(), MAX_THREADS)
                                                          : given->threads};
    soot_world_def def = {.size = sizeof def, .simd = (soot_simd)given->simd};
    if (opened->threads > 1) {
        opened->pool = thread_pool_create(opened->threads);
        if (!opened->pool) {
            return fail(problem, SOOT_NO_MEMORY, "cannot start %d threads", opened->threads);
        }
        def.run_tasks = thread_pool_run;
        def.scheduler = opened->pool;
    }
    opened->scene = scene_open(name, given->texts, &def, problem);
    if (!opened->scene && strcmp(problem->text, soot_result_text(SOOT_UNSUPPORTED)) == 0) {
        char simd[16];
        words_pick(SIMD_NAMES, given->simd, simd, sizeof simd);
        fail_within(problem, "--simd %s: ", simd);
    }
    if (!opened->scene || !apply_options(opened->scene, given, with_sets, problem)) {
        player_close(opened);
        return false;
    }
    return true;
}

void player_close(player *old) {
    scene_close(old->scene);
    thread_pool_destroy(old->pool);
    free(old->frames.buffer);
    *old = (player){0};
}

static void print_warning(void *count, const char *line) {
    fprintf(stderr, "%s\n", line);
    ++*(int *)count;
}

int player_print_warnings(const player *from) {
    int count = 0;
    scene_each_warning(from->scene, print_warning, &count);
    return count;
}

shot shot_from_options(const options *given) {
    return (shot){.width = given->size[0],
                  .height = given->size[1],
                  .level = given->quality == QUALITY_AUTO ? QUALITY_HIGH : (quality)given->quality};
}

bool player_prepare(player *from, const camera_params *camera, shot *picture, error *problem) {
    shot_aim(picture, from->scene, camera);
    return shot_prepare(picture, from->scene, &from->frames, problem);
}

bool player_rehearse(player *from, const camera_params *camera, shot picture, renderer *drawer,
                     bool adapts, error *problem) {
    if (!player_prepare(from, camera, &picture, problem)) {
        return false;
    }
    if (!adapts) {
        return renderer_rehearse(drawer, &picture, problem);
    }
    shot cheap = picture;
    cheap.level = QUALITY_LOW;
    picture.level = QUALITY_HIGH;
    return renderer_rehearse(drawer, &cheap, problem) &&
           renderer_rehearse(drawer, &picture, problem);
}
