// Reading effects: what is accepted, and what is said of the rest.
#include "support/worlds.h"

#include <locale.h>

static const char *value_of(rig test, const char *key) {
    static soot_param param = {.size = sizeof param};
    for (int i = 0; soot_get_param(test.world, test.effect, i, &param) == SOOT_OK; i++) {
        if (strcmp(param.key, key) == 0) {
            return param.value;
        }
    }
    return "no such key";
}

// As a host might. The tests after this one run in it.
TEST(the_users_locale_can_be_chosen) {
    setlocale(LC_ALL, "");
    print_message("the decimal mark is %s\n", localeconv()->decimal_point);
    const rig test = rig_layer("drag = 1.5");
    assert_string_equal(value_of(test, "drag"), "1.5");
    soot_destroy(test.world);
}

TEST(values_read_as_written) {
    static const char *const cases[][3] = {
        {"rate", "5e2", "500"},
        {"life", "2 .. 4", "2..4"},
        {"life", "2.5..4.", "2.5..4"},
        {"speed", "-.5..+1", "-0.5..1"},
        {"life", "2 #facade", "2"},
        {"position", "(1, 2.5, -3)", "1 2.5 -3"},
        {"position", "1,2,3", "1 2 3"},
        {"color", "#FFcc33 # warm", "#ffcc33ff"},
        {"color", "1 0.8 0.25", "1 0.8 0.25 1"},
        {"color_over_life", "0:#ffcc33ff, 1: 1 0 0 0.5", "0:#ffcc33ff, 1:1 0 0 0.5"},
        {"size_over_life", "0:1, 0.3:2.5, 1:3", "0:1, 0.3:2.5, 1:3"},
        {"collide", "OFF", "off"},
        {"blend", "Additive", "additive"},
        {"duration", "forever", "forever"},
        {"texture", "my sprites/a+b.png", "my sprites/a+b.png"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test = rig_layer("%s = %s", cases[i][0], cases[i][1]);
        assert_string_equal(value_of(test, cases[i][0]), cases[i][2]);
        soot_destroy(test.world);
    }
}

TEST(every_default_reads_back_as_itself) {
    const rig test = rig_with(NULL, "[particles p]\n[hair h]\n[air]");
    soot_param param = {.size = sizeof param};
    int index = 0;
    for (; soot_get_param(test.world, test.effect, index, &param) == SOOT_OK; index++) {
        char path[128];
        snprintf(path, sizeof path, "%s.%s", param.section, param.key);
        assert_string_equal(param.value, param.default_value);
        assert_true(strlen(param.help) > 10 && param.slider_min >= param.min &&
                    param.slider_max <= param.max);
        set(test, path, "%s", param.value);
    }
    assert_true(index > 100);
    soot_destroy(test.world);
}

#define BYTES(text) \
    { text, sizeof(text) - 1 }

TEST(files_may_be_saved_in_any_ordinary_way) {
    static const struct {
        const char *text;
        size_t length;
    } cases[] = {
        BYTES("format = 1\r\n[particles p]\r\nrate = 7\r\n"),
        BYTES("format=1\r[particles p]\rrate=7"),
        BYTES("\xef\xbb\xbf# caf\xe9\n  FORMAT\t= 1\n[ Particles  p ]\n\tRate\xc2\xa0= 7 "),
        BYTES("\xff\xfe"
              "f\0o\0r\0m\0a\0t\0=\0001\0\n\0[\0p\0a\0r\0t\0i\0c\0l\0e\0s\0 "
              "\0p\0]\0\n\0r\0a\0t\0e\0=\0007\0"),
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        rig test;
        assert_ok(soot_create(NULL, &test.world));
        assert_ok(add_text(test.world, cases[i].text, cases[i].length, &test.effect));
        assert_string_equal(value_of(test, "rate"), "7");
        soot_destroy(test.world);
    }
}

#define LAYER "format = 1\n[particles p]\n"

TEST(mistakes_name_the_file_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {LAYER "lfie = 2", "test.soot:3: unknown key 'lfie'; did you mean 'life'?"},
        {"", "test.soot:1: the file is empty"},
        {"[particles p]", "test.soot:1: the file must start with 'format = 1'"},
        {"format = 2", "test.soot:1: format 2 needs a newer Sootlight"},
        {"format = 1\nrate = 2", "test.soot:2: 'rate' needs a [section]"},
        {"format = 1\n[particle p]",
         "test.soot:2: unknown kind of section 'particle'; did you mean 'particles'?"},
        {"format = 1\n[particles]", "test.soot:2: this section needs a name"},
        {"format = 1\n[particles p", "test.soot:2: a section header must end"},
        {LAYER "[hair P]", "test.soot:3: the section name 'P' is already used on line 2"},
        {LAYER "rate = 1\nrate = 2", "test.soot:4: rate is already set on line 3"},
        {LAYER "rate 5", "test.soot:3: expected 'key = value'"},
        {LAYER "rate =", "test.soot:3: rate has no value"},
        {LAYER "rate = 3,25", "write decimals with a point"},
        {LAYER "position = 0 3,25", "write decimals with a point"},
        {LAYER "position = 1 2", "must be three numbers"},
        {LAYER "rate = nan", "rate must be a number"},
        {LAYER "rate = 1e999", "outside the limits"},
        {LAYER "life = -1", "test.soot:3: life: -1 is outside the limits"},
        {LAYER "life = 4..2", "must run from low to high"},
        {LAYER "max = 2.5", "must be a whole number"},
        {LAYER "color = #ffc", "must be a colour"},
        {LAYER "size_over_life = 0.5:1, 0.2:2", "must rise"},
        {LAYER "blend = add", "must be one of alpha|additive"},
        {LAYER "rate = 1e9", "test.soot:3: 'p' brings the effect to"},
        {LAYER "parent = p", "test.soot:3: 'p' is its own ancestor"},
        {LAYER "parent = q", "test.soot:3: unknown parent layer 'q'"},
        {LAYER "burst = 1e4\n[particles c]\nparent = p\nwhen = death\nburst = 1e4",
         "test.soot:7: 'c' brings the effect to"},
        {"format = 1\n[air]\ncell = 0.001", "test.soot:3: the air would have"},
    };
    soot_world *world;
    assert_ok(soot_create(NULL, &world));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_not_equal(add_text(world, cases[i][0], strlen(cases[i][0]), &(soot_id){0}),
                             SOOT_OK);
        assert_contains(soot_last_error(world), cases[i][1]);
    }
    soot_destroy(world);
}

TEST(a_refused_value_changes_nothing) {
    const rig test = rig_layer("rate = 10");
    assert_int_equal(soot_set(test.world, test.effect, "p.rate", "1e9"), SOOT_OVER_LIMIT);
    assert_int_equal(soot_set(test.world, test.effect, "p.parent", "p"), SOOT_BAD_TEXT);
    assert_int_equal(soot_set(test.world, test.effect, "q.rate", "1"), SOOT_NOT_FOUND);
    run(test, 1);
    assert_int_equal(layer_of(test, 0).born, 10);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(the_users_locale_can_be_chosen), CASE(values_read_as_written),
          CASE(every_default_reads_back_as_itself), CASE(files_may_be_saved_in_any_ordinary_way),
          CASE(mistakes_name_the_file_the_line_and_the_cause),
          CASE(a_refused_value_changes_nothing))
