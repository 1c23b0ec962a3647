// Values from numbers, and copies of documents.
#include "param/document.h"
#include "sim/params.h"
#include "support/worlds.h"

static const param_table *const tables[] = {&particle_table, &world_table, NULL};

static document two_layers(void) {
    static const char text[] = "format = 1\n[particles b]\nrate = 5\n[world]\n[particles a]\n";
    document doc = {.tables = tables};
    assert_true(
        text_read(&doc.memory, "t", text, strlen(text), document_take_entry, &doc, &(error){0}));
    return doc;
}

static param_ref find(const document *doc, const char *path) {
    param_ref found;
    assert_true(document_find(doc, path, &found, &(error){0}));
    return found;
}

TEST(numbers_give_what_their_text_gives) {
    static const struct {
        const char *path, *text; // A null text stands for a refusal.
        int count;
        float numbers[10];
    } cases[] = {
        {"a.start", "2.5", 1, {2.5F}},
        {"a.life", "0.0001", 1, {1e-4F}},
        {"a.life", "1..2", 2, {1, 2}},
        {"a.lumps", "7", 1, {7}},
        {"a.shape", "box", 1, {2}},
        {"a.collide", "off", 1, {0}},
        {"a.position", "0 -2 3", 3, {-0.0F, -2, 3}},
        {"a.color", "1 0.5 0", 3, {1, 0.5F, 0}},
        {"a.size_over_life", "3", 1, {3}},
        {"a.size_over_life", "0:1, 1:4", 4, {0, 1, 1, 4}},
        {"a.color_over_life", "0:#ffffff, 1:#ff000000", 10, {0, 1, 1, 1, 1, 1, 1, 0, 0, 0}},
        {"world.seed", "2147483647", 1, {2147483648.0F}},
        {"a.start", NULL, 1, {-1}},
        {"a.start", NULL, 1, {NAN}},
        {"a.start", NULL, 1, {INFINITY}},
        {"a.start", NULL, 2, {1, 2}},
        {"a.life", NULL, 2, {2, 1}},
        {"a.life", NULL, 0, {0}},
        {"a.lumps", NULL, 1, {1.5F}},
        {"a.shape", NULL, 1, {40}},
        {"a.position", NULL, 3, {1, 2, 1e9F}},
        {"a.size_over_life", NULL, 4, {1, 1, 0, 4}},
        {"a.size_over_life", NULL, 3, {0, 1, 1}},
        {"a.texture", NULL, 1, {1}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        document doc = two_layers();
        const param_ref param = find(&doc, cases[i].path);
        any_value expected;
        memcpy(&expected, param_value(param), value_size(param.row));
        error problem = {0};
        assert_true(!cases[i].text || value_parse(param.row, cases[i].text, &expected, &problem));

        const bool taken = value_from_numbers(param.row, cases[i].numbers, cases[i].count,
                                              param_value(param), &problem);
        assert_int_equal(taken, cases[i].text != NULL);
        assert_memory_equal(param_value(param), &expected, value_size(param.row));
        assert_true(taken || strstr(problem.text, param.row->key));
        document_free(&doc);
    }
}

TEST(a_copy_outlives_its_original_and_keeps_its_indices) {
    document original = two_layers(), copy;
    assert_true(document_copy(&copy, &original));
    ((range *)param_value(find(&original, "b.rate")))->high = 9;
    document_free(&original);

    assert_true(((range *)param_value(find(&copy, "B.rate")))->high == 5);
    assert_int_equal(section_line_of(document_find_section(&copy, "b"), "rate"), 3);
    int index = 0;
    for (param_ref param; document_param_at(&copy, index, &param); index++) {
        assert_int_equal(document_index_of(&copy, param), index);
    }
    assert_int_equal(index, 2 * particle_table.row_count + world_table.row_count);
    document_free(&copy);
}

RUN_TESTS(CASE(numbers_give_what_their_text_gives),
          CASE(a_copy_outlives_its_original_and_keeps_its_indices))
