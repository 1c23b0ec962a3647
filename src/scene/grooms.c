#include "scene/grooms.h"

#include "param/words.h"
#include "scene/strands.h"

bool param_names_strands(const soot_param *param) {
    return param->type == SOOT_PATH && words_equal(param->kind, "hair");
}

bool scene_give_strands(scene *target, soot_id asset, const char *base, const soot_param *param,
                        error *problem) {

    char path[FILE_PATH_MAX];
    path_resolve(base, param->value, path);
    strand_set loaded;
    if (!strands_load(path, &loaded, problem)) {
        return false;
    }

    const soot_strands_def def = {.size = sizeof def,
                                  .points = loaded.points,
                                  .point_counts = loaded.point_counts,
                                  .strand_count = loaded.strand_count,
                                  .pinned_tips = loaded.pinned_tips};
    const bool ok =
        scene_fail_as_world(target, soot_set_strands(target->world, asset, param->section, &def),
                            problem) ||
        fail_within(problem, "'%s': ", path);
    strands_free(&loaded);
    return ok;
}
