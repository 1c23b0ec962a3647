// Nothing in an effect's text is misread or ignored in silence.
#include "support/worlds.h"

static void append_warning(void *all, const soot_warning *warning) {
    char *text = all;
    snprintf(text + strlen(text), 1024 - strlen(text), "%d: %s\n", warning->line, warning->text);
}

#define PARENT "[particles a]\nburst = 1\n[particles p]\nparent = a\n"

TEST(a_key_that_can_do_nothing_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"[particles p]\nrate = 1\nturbulence = 2", "4: p.turbulence does nothing without drag"},
        {"[particles p]\nrate = 1\nheat = 50", "4: p.heat does nothing without an [air]"},
        {"[particles p]\nrate = 1\nmesh = a.obj\nribbon = on",
         "5: p.ribbon does nothing on a mesh"},
        {"[particles p]\nrate = 1\njitter = 0.1",
         "4: p.jitter does nothing unless the form is a beam"},
        {"[particles p]\nrate = 1\nshape = mesh", "it has no shape_file"},
        {"[input a]\nvalue = 2", "2: 'a' drives nothing"},
        {"[particles p]\nrate = 1\nmesh = a.obj\ntexture = a.png", ""},
        {"[particles p]\nlife = 3", "2: 'p' can never emit: it has no rate and no burst"},
        {PARENT "when = path\nburst = 9", "'when = path' needs a rate"},
        {PARENT "when = death\nrate = 9", "its 'when' needs a burst"},
        {"[gas a]\ncount = 8\ntime_scale = 0.1\n[gas b]\ncount = 8\nposition = 10 0 0\ntime_scale "
         "= 0.5",
         "8: b.time_scale does nothing"},
        {"[particles p]\nrate = 1\nturbulence = 2\ndrag = 1", ""},
        {PARENT "burst = 9", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test = rig_with(NULL, cases[i][0]);
        char said[1024] = "";
        assert_ok(soot_each_warning(test.world, test.effect, append_warning, said));
        assert_contains(said, cases[i][1]);
        assert_int_equal(said[0] == '\0', cases[i][1][0] == '\0');
        soot_destroy(test.world);
    }
}

TEST(a_child_with_no_when_does_what_its_keys_plainly_mean) {
    static const char *const cases[][2] = {
        {PARENT "rate = 50", PARENT "rate = 50\nwhen = path"},
        {PARENT "burst = 50", PARENT "burst = 50\nwhen = death"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig unsaid = rig_with(NULL, cases[i][0]), said = rig_with(NULL, cases[i][1]);
        run(unsaid, 1.5);
        run(said, 1.5);
        assert_near(layer_of(unsaid, 1).born, 50, 1);
        assert_int_equal(soot_hash(unsaid.world), soot_hash(said.world));
        soot_destroy(unsaid.world);
        soot_destroy(said.world);
    }
}

TEST(three_dots_make_a_range) {
    const rig test = rig_layer("rate = 1\nrotation = 0...360");
    int index;
    soot_param param = {.size = sizeof param};
    assert_ok(soot_find_param(test.world, test.effect, "p.rotation", &index));
    assert_ok(soot_get_param(test.world, test.effect, index, &param));
    assert_string_equal(param.value, "0..360");
    soot_destroy(test.world);
}

RUN_TESTS(CASE(a_key_that_can_do_nothing_is_named_with_its_line),
          CASE(a_child_with_no_when_does_what_its_keys_plainly_mean), CASE(three_dots_make_a_range))
