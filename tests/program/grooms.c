// Hair files, and hair in pictures.
#include "scene/strands.h"
#include "support/scenes.h"

typedef struct file_bytes {
    uint32_t words[128];
    size_t size;
} file_bytes;

static void put_float(file_bytes *file, int word, float value) {
    memcpy(&file->words[word], &value, sizeof value);
}

// Two strands of four points, where point i is at (i, -i, 0.5).
static file_bytes sample(int version) {
    const int first = version == 4 ? 40 : version == 3 ? 74 : 33, stride = version == 4 ? 4 : 3;
    file_bytes file = {.words = {0, 2, 4}, .size = 4 * (size_t)(first + 8 * stride)};
    if (version == 0) {
        memcpy(file.words, "HAIR", 4);
        file.words[2] = 8;
        file.words[3] = 3;
        file.words[32] = 3 | 3 << 16;
    } else {
        put_float(&file, 0, (float)version);
        file.words[version == 4 ? 3 : 36] = 4 * (uint32_t)first;
    }
    for (int i = 0; i < 8; i++) {
        put_float(&file, first + stride * i, (float)i);
        put_float(&file, first + stride * i + 1, (float)-i);
        put_float(&file, first + stride * i + 2, 0.5f);
        put_float(&file, first + stride * i + 3, 1);
    }
    return file;
}

static const int versions[] = {0, 3, 4};

static const char *name_for(int version) {
    return version == 0 ? "wig.hair" : "wig.tfx";
}

TEST(each_format_loads_and_a_file_cut_anywhere_is_refused) {
    for (int i = 0; i < COUNT_OF(versions); i++) {
        const file_bytes file = sample(versions[i]);
        strand_set loaded;
        error problem;
        assert_true(
            strands_decode(name_for(versions[i]), file.words, file.size, &loaded, &problem));
        assert_int_equal(loaded.strand_count, 2);
        assert_int_equal(loaded.point_counts[1], 4);
        assert_false(loaded.pinned_tips);
        assert_true(v3_is_zero(v3_sub(loaded.points[7], (v3){7, -7, 0.5f})));
        strands_free(&loaded);

        for (size_t size = 0; size < file.size; size++) {
            assert_false(
                strands_decode(name_for(versions[i]), file.words, size, &loaded, &problem));
            assert_contains(problem.text, "cut short");
        }
    }
}

TEST(a_header_that_promises_too_much_is_refused_before_it_is_believed) {
    for (int i = 0; i < COUNT_OF(versions); i++) {
        for (int word = 1; word <= 2; word++) {
            file_bytes file = sample(versions[i]);
            file.words[word] = UINT32_MAX;
            error problem;
            assert_false(strands_decode(name_for(versions[i]), file.words, file.size,
                                        &(strand_set){0}, &problem));
            assert_contains(problem.text, "cut short");
        }
    }
}

TEST(a_files_strands_become_the_control_hairs) {
    const file_bytes file = sample(0);
    FILE *stream = fopen(scratch_file("wig.hair", " "), "wb");
    fwrite(file.words, 1, file.size, stream);
    fclose(stream);
    player opened = open_scene(
        scratch_file("wig.soot", "format = 1\n[hair h]\nfile = wig.hair\nscale = 0.1\nup = z"),
        NULL);
    size_t count;
    const soot_particle last = particles_of(rig_of(&opened), 0, &count)[7];
    assert_int_equal(count, 8);
    assert_near(v3_length(v3_sub(last.position, (v3){0.7f, 0.05f, 0.7f})), 0, 1e-6);

    error problem;
    assert_false(scene_set(opened.scene, "h.file", "gone.tfx", &problem));
    assert_int_equal(layer_of(rig_of(&opened), 0).alive, 8);
    assert_true(scene_set(opened.scene, "h.file", "none", &problem));
    assert_int_equal(layer_of(rig_of(&opened), 0).alive, 384 * 14);
    assert_true(scene_set(opened.scene, "h.file", "wig.hair", &problem));
    assert_int_equal(layer_of(rig_of(&opened), 0).alive, 8);
    player_close(&opened);
}

TEST(other_peoples_grooms_load_and_move) {
    static const struct {
        const char *name;
        size_t points;
        double scale;
    } files[] = {{"hair/v4_Ratboy_mohawk.tfx", (size_t)2228 * 32, 1},
                 {"hair/v3_ponytail_tail.tfx", (size_t)474 * 16, 0.0035},
                 {"hair/v3_ponytail_back.tfx", (size_t)517 * 16, 0.0035},
                 {"derived/tressfx_ponytail.hair", (size_t)4933 * 16, 0.0035}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        scratch_file("groom.soot", "format = 1\n[hair h]\nfile = %s\nscale = %g",
                     data_file(files[i].name), files[i].scale);
        player opened = open_scene(
            scratch_file("groom.scene",
                         "format = 1\n[world]\nwind = 9 0 0\n[place it]\neffect = groom.soot"),
            NULL);
        size_t count;
        const soot_particle *all = particles_of(rig_of(&opened), 0, &count);
        assert_int_equal(count, files[i].points);
        const v3 before = all[count - 3].position;
        run(rig_of(&opened), 0.1);
        assert_between(
            v3_length(v3_sub(particles_of(rig_of(&opened), 0, &count)[count - 3].position, before)),
            1e-5, 0.3);
        player_close(&opened);
    }
}

// The roots stay on the head, whose top is at 120.0 in its file, as it rises by a metre.
TEST(a_ponytail_rides_on_its_head) {
    scratch_file("tail.soot", "format = 1\n[hair h]\nfile = %s\nscale = 0.0035\ncollide = off",
                 data_file("derived/tressfx_ponytail.hair"));
    player opened = open_scene(
        scratch_file("tail.scene",
                     "format = 1\n[object head]\nshape = mesh\nfile = %s\nscale = 0.0035\n"
                     "velocity = 0 1 0\n[place it]\neffect = tail.soot\non = head",
                     data_file("derived/tressfx_ponytail_head.obj")),
        NULL);
    run(rig_of(&opened), 1);
    size_t count;
    const soot_particle *all = particles_of(rig_of(&opened), 0, &count);
    float highest_root = -INFINITY;
    for (size_t i = 0; i < count; i += 16) {
        highest_root = maxf(all[i].position.y, highest_root);
    }
    assert_near(highest_root, 1 + 0.0035 * 120.0, 0.005);
    player_close(&opened);
}

TEST(nalu_has_the_published_figures) {
    player opened = open_scene("nalu", NULL);
    assert_int_equal(layer_of(rig_of(&opened), 0).alive, 384 * 7);
    const soot_hair_batch batch = frame_from(rig_of(&opened), (v3){0, 1, 2}).hair[0];
    assert_int_equal(batch.wisp_count * batch.hairs_per_wisp * batch.points, 147420);
    assert_int_equal(batch.points, 36);
    assert_int_equal(batch.technique, SOOT_HAIR_RIBBONS);
    player_close(&opened);
}

TEST(a_timeline_animates_the_hold) {
    scratch_file("held.soot", "format = 1\n[hair h]\nstrands = 16\nhairs = 16");
    player opened = open_scene(
        scratch_file("held.scene",
                     "format = 1\n[place it]\neffect = held.soot\n[animate settle]\nparameter = "
                     "h.hold\nvalues = 0:0, 1:2\nstart = 1\nduration = 4"),
        NULL);
    static const double expected[] = {0, 0, 0.5, 1, 1};
    for (int second = 0; second < COUNT_OF(expected); second++) {
        soot_param param;
        scene_describe_param(opened.scene, scene_find_param(opened.scene, "h.hold", &(error){0}),
                             &param);
        assert_near(strtod(param.value, NULL), expected[second], 0.01);
        run(rig_of(&opened), 1);
    }
    player_close(&opened);
}

enum {
    SIDE = 64
};

// A small wig before a white wall, which the sun throws its shadow on.
static player open_wig(void) {
    scratch_file("small.soot", "format = 1\n[hair h]\nstrands = 40\nhairs = 400\ndrawn_points = "
                               "12\nwidth = 0.006\nlength = 0.25");
    return open_scene(
        scratch_file(
            "small.scene",
            "format = 1\n[camera]\nposition = 0.15 0 -2\ntarget = 0.15 0 0\nfov = 17\n[stage]\nsun "
            "= -1 0 -1\nbloom = 0\n[object wall]\nshape = box\nextent = 2 2 0.01\nposition = 0 0 "
            "0.3\ncolor = #909090\n[place it]\neffect = small.soot"),
        NULL);
}

static double level_near(const image *picture, int x) {
    double sum = 0;
    for (int i = 0; i < 64; i++) {
        const int blue = pixel_at(picture, x - 4 + i % 8, SIDE / 2 - 4 + i / 8)[2];
        sum += blue / 64.0;
    }
    return sum;
}

TEST(every_technique_draws_the_hair_and_its_shadow) {
    static const char *const techniques[] = {"ribbons", "lines",  "msaa", "supersampled",
                                             "blurred", "peeled", "cards"};
    player opened = open_wig();
    set(rig_of(&opened), "h.visible", "off");
    const double wall = level_near(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), SIDE / 4);
    set(rig_of(&opened), "h.visible", "on");

    const image *before = NULL;
    for (int i = 0; i < COUNT_OF(techniques); i++) {
        set(rig_of(&opened), "h.technique", "%s", techniques[i]);
        const image *picture = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
        assert_between(level_near(picture, 3 * SIDE / 4), 2, 0.5 * wall);
        assert_between(level_near(picture, SIDE / 4), 2, 0.8 * wall);
        assert_between(before ? mean_difference(before, picture) : 1, 0.02, 8);
        before = picture;
    }
    player_close(&opened);
}

TEST(sorted_ribbons_match_an_order_found_for_each_pixel) {
    player opened = open_wig();
    const image *sorted = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    set(rig_of(&opened), "h.technique", "peeled");
    assert_between(mean_difference(sorted, take_picture(&opened, SIDE, SIDE, QUALITY_HIGH)), 0, 1);
    player_close(&opened);
}

RUN_TESTS(CASE(each_format_loads_and_a_file_cut_anywhere_is_refused),
          CASE(a_header_that_promises_too_much_is_refused_before_it_is_believed),
          CASE(a_files_strands_become_the_control_hairs), CASE(other_peoples_grooms_load_and_move),
          CASE(a_ponytail_rides_on_its_head), CASE(nalu_has_the_published_figures),
          CASE(a_timeline_animates_the_hold), CASE(every_technique_draws_the_hair_and_its_shadow),
          CASE(sorted_ribbons_match_an_order_found_for_each_pixel))
