// What every built-in effect promises.
#include "scene/catalog.h"
#include "support/scenes.h"

static int count_inputs(const scene *from, const node *place) {
    int count = 0;
    soot_param param = {.size = sizeof param};
    for (int i = 0; soot_get_param(from->world, place->id, i, &param) == SOOT_OK; i++) {
        count += strcmp(param.kind, "input") == 0 && strcmp(param.key, "value") == 0;
    }
    return count;
}

TEST(each_has_two_or_three_inputs_and_drops_no_birth) {
    catalog scenes;
    catalog_load(&scenes);
    for (int i = 0; i < scenes.count; i++) {
        player opened = open_scene(scenes.entries[i].name, NULL);
        const scene *current = opened.scene;
        run(rig_of(&opened), 3);
        for (const node *place = current->nodes; place < current->nodes + current->node_count;
             place++) {
            soot_layer_info layer = {.size = sizeof layer};
            for (int index = 0; place->copies &&
                                soot_get_layer(current->world, place->id, index, &layer) == SOOT_OK;
                 index++) {
                assert_true(layer.kind == SOOT_GAS || layer.dropped == 0);
                assert_between(count_inputs(current, place), 2, 3);
            }
        }
        player_close(&opened);
    }
}

RUN_TESTS(CASE(each_has_two_or_three_inputs_and_drops_no_birth))
