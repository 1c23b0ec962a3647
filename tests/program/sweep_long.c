// Every parameter of every built-in scene is moved over its slider's range while the scene runs.
#include "app/editor/changes.h"
#include "app/editor/value_keys.h"
#include "base/random.h"
#include "param/words.h"
#include "scene/catalog.h"
#include "support/scenes.h"

enum {
    SEED = 8,
    TOGETHER = 48, // Parameters that move in the same step.
    STOPS = 3,     // The low end, somewhere between, and the high end.
    MOST_COPIES = 3,
    MAX_PARAMS = 4096
};

static void check_particle(void *is_finite, const soot_particle *particle) {
    *(bool *)is_finite &= v3_is_finite(particle->position) && v3_is_finite(particle->velocity) &&
                          isfinite(particle->size + particle->temperature + particle->age);
}

static bool is_all_finite(player *playing) {
    const scene *current = playing->scene;
    bool is_finite = true;
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        for (int layer = 0;
             each->effect_path && soot_each_particle(current->world, each->copies[0], layer,
                                                     check_particle, &is_finite) == SOOT_OK;) {
            layer++;
        }
    }

    shot picture = {.width = 160, .height = 90, .level = QUALITY_LOW};
    assert_true(player_prepare(playing, current->camera, &picture, &(error){0}));
    for (size_t i = 0; i < picture.frame.sprite_count; i++) {
        const soot_sprite *sprite = &picture.frame.sprites[i];
        is_finite &= v3_is_finite(sprite->position) && isfinite(sprite->size);
    }
    return is_finite;
}

// False for names and paths, which have no range.
static bool value_at(const soot_param *param, float share, char value[SOOT_VALUE_MAX]) {
    if (param->type == SOOT_SWITCH || param->type == SOOT_CHOICE) {
        const char *words = param->type == SOOT_SWITCH ? "off|on" : param->choices;
        int count = 0;
        while (words_pick(words, count, value, SOOT_VALUE_MAX)) {
            count++;
        }
        return words_pick(words, mini((int)(share * (float)count), count - 1), value,
                          SOOT_VALUE_MAX);
    }
    if (param->type > SOOT_KEYFRAMES) {
        return false;
    }

    // A thousand copies of an effect with air take gigabytes, and reach no code that a few do not.
    const bool is_copies = words_equal(param->kind, "place") && words_equal(param->key, "count");
    const float top = is_copies ? MOST_COPIES : (float)param->slider_max;

    curve keys = param_keys(param);
    for (int channel = 0; channel < param_channel_count(param); channel++) {
        keys_set(&keys, param, (value_part){channel, ALL_KEYS},
                 lerp((float)param->slider_min, top, share));
    }
    param_write_keys(param, &keys, value);
    return true;
}

static void shuffle(int *order, int count, uint32_t key) {
    for (int i = 0; i < count; i++) {
        const int other = (int)(random_bits(key, (uint32_t)i) % (uint32_t)(i + 1));
        order[i] = i == other ? i : order[other];
        order[other] = i;
    }
}

// Returns how many values were taken. The rest were refused, as one past a limit must be.
static int sweep_together(player *playing, const int *indices, int count, uint32_t key) {
    scene *current = playing->scene;
    int taken = 0;
    for (int stop = 0; stop < STOPS; stop++) {
        for (int i = 0; i < count; i++) {
            // They are out of phase, so that one at its high end meets others at their low.
            const int own_stop = (stop + i) % STOPS;
            const float share =
                own_stop == 1 ? random_unit(key, (uint32_t)indices[i]) : (float)own_stop / 2;
            soot_param param;
            char path[PARAM_PATH_MAX], value[SOOT_VALUE_MAX];
            scene_describe_param(current, indices[i], &param);
            snprintf(path, sizeof path, "%s", current->params[indices[i]].path);
            taken += value_at(&param, share, value) && scene_set(current, path, value, &(error){0});
        }

        soot_step(current->world);
        if (!is_all_finite(playing)) {
            changes_print(current, stdout);
            fail_msg("%s has a number that is not finite", current->name);
        }
    }
    return taken;
}

static void restore(scene *current) {
    change_list reversed = {0};
    for (int i = 0; i < current->param_count; i++) {
        if (scene_param_changed(current, i)) {
            changes_add(&reversed, current->params[i].path, current->params[i].original);
        }
    }
    changes_apply(&reversed, current);
    if (reversed.count > 0) {
        fail_msg("%s: %s cannot go back to %s", current->name, reversed.items[0].path,
                 reversed.items[0].value);
    }
    changes_free(&reversed);
}

// A gas or a crowd costs far more than the rest, so it is coarse except while its own count is
// swept.
static void coarsen(scene *current) {
    for (int i = 0; i < current->param_count; i++) {
        soot_param param;
        scene_describe_param(current, i, &param);
        if (words_equal(param.kind, "gas") && words_equal(param.key, "count")) {
            assert_true(scene_set(current, current->params[i].path, "1000", &(error){0}));
        } else if (words_equal(param.key, "count") && strtol(param.value, NULL, 10) > 35) {
            assert_true(scene_set(current, current->params[i].path, "35", &(error){0}));
        }
    }
    scene_accept_changes(current);
}

TEST(no_value_breaks_a_running_scene) {
    catalog scenes;
    catalog_load(&scenes);
    for (const catalog_entry *each = scenes.entries; each < scenes.entries + scenes.count; each++) {
        player playing = open_scene(each->name, NULL);
        coarsen(playing.scene);
        soot_advance(playing.scene->world, 0.3, 0);

        static int order[MAX_PARAMS];
        const int count = playing.scene->param_count;
        const uint32_t key = random_key_from_name(SEED, each->name);
        assert_true(count <= MAX_PARAMS);
        shuffle(order, count, key);

        int taken = 0;
        for (int first = 0; first < count; first += TOGETHER) {
            taken += sweep_together(&playing, order + first, mini(TOGETHER, count - first), key);
            restore(playing.scene);
        }
        assert_between(taken, 0.8 * STOPS * count, STOPS * count);
        player_close(&playing);
    }
}

TEST(the_count_returns_once_the_values_do) {
    player playing = open_scene(
        scratch_file("jet.soot", "format = 1\n[particles p]\nrate = 300\nlife = 1\nspeed = 3\n"),
        NULL);
    scene *current = playing.scene;
    for (int i = 0; i < current->param_count; i++) {
        sweep_together(&playing, &i, 1, SEED);
        restore(current);
    }
    soot_advance(current->world, 1.5, 0);
    const size_t bytes = soot_frame_bytes(current->world, NULL);
    assert_near((double)scene_info(current).particles, 300, 1);
    assert_between((double)bytes, 0, 1e6);
    player_close(&playing);
}

RUN_TESTS(CASE(no_value_breaks_a_running_scene), CASE(the_count_returns_once_the_values_do))
