// The sort by depth, against the C library's own.
#include "frame/sort.h"
#include "sim/kernels.h"
#include "support/worlds.h"

enum {
    MOST_ITEMS = 40000
};

// An item's name is also its rank.
static uint32_t names[MOST_ITEMS], order[MOST_ITEMS];
static float depth_by_name[MOST_ITEMS];

static void deal_names(void *user, size_t first, const uint32_t *slots, int count) {
    const depth_sort *sort = user;
    for (int i = 0; i < count; i++) {
        sort->ranks[first + slots[i]] = names[first + i];
    }
}

static void record_order(void *user, size_t first, const uint32_t *slots, size_t count) {
    const depth_sort *sort = user;
    for (size_t i = 0; i < count; i++) {
        order[first + i] = (uint32_t)sort->ranks[slots[i]];
    }
}

// Stores the items in a shuffled order, sorts them into `order`, and says if this set can run here.
static bool sort_with(soot_simd simd, uint32_t count, range expected) {
    const step_context step = {.kernels = kernels_choose(&simd), .tasks = {run_backward, NULL}};
    if (!step.kernels) {
        return false;
    }

    static float depths[MOST_ITEMS];
    for (uint32_t i = 0; i < count; i++) {
        names[i] = i * 7919 % count;
        depths[i] = depth_by_name[names[i]];
        order[i] = UINT32_MAX;
    }

    depth_sort sort = {.count = count,
                       .depths = depths,
                       .nearest = expected.low,
                       .farthest = expected.high,
                       .scatter = deal_names,
                       .deliver = record_order,
                       .user = &sort};
    arena measure = {0};
    depth_sort_take_memory(&sort, &measure, count);
    arena memory = {.memory = malloc(measure.used)};
    depth_sort_take_memory(&sort, &memory, count);
    depth_sort_run(&sort, &step);
    free(memory.memory);
    return true;
}

static int by_depth_then_name(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    if (depth_by_name[a] != depth_by_name[b]) {
        return depth_by_name[a] > depth_by_name[b] ? -1 : 1;
    }
    return (a > b) - (a < b);
}

static void check_against_qsort(float (*depth_of)(uint32_t name), range expected) {
    static const uint32_t counts[] = {0,    1,    2,    7,    33,   64,        1023,
                                      2048, 3584, 3585, 8192, 8193, MOST_ITEMS};
    static uint32_t truth[MOST_ITEMS];

    for (int i = 0; i < COUNT_OF(counts); i++) {
        for (uint32_t name = 0; name < counts[i]; name++) {
            depth_by_name[name] = depth_of(name);
            truth[name] = name;
        }
        qsort(truth, counts[i], sizeof *truth, by_depth_then_name);

        for (int simd = SOOT_SIMD_SCALAR; simd <= SOOT_SIMD_AVX512; simd++) {
            if (sort_with((soot_simd)simd, counts[i], expected)) {
                assert_memory_equal(order, truth, sizeof *truth * counts[i]);
            }
        }
    }
}

static float spread_evenly(uint32_t name) {
    return 20 * random_unit(1, name) - 5;
}

static float in_slabs(uint32_t name) {
    return (float)(name * 31 % 977) / (name % 4 == 0 ? 128.0f : 1.0f);
}

static float all_the_same(uint32_t name) {
    (void)name;
    return 9;
}

static float with_one_far_off(uint32_t name) {
    return name == 1 ? 1e7f : spread_evenly(name);
}

// However often a bucket of these is split, most stay in one part.
static float over_every_scale(uint32_t name) {
    return ldexpf(1 + random_unit(2, name), name % 8 ? -90 : (int)(name / 8 % 200) - 90);
}

static float a_few_floats_apart(uint32_t name) {
    return 16 + (float)(random_bits(3, name) % 5000) * 0x1p-19f;
}

TEST(scattered_depths_are_sorted) {
    check_against_qsort(spread_evenly, (range){-5, 15});
}

TEST(equal_depths_go_by_rank_wherever_they_are_stored) {
    check_against_qsort(in_slabs, (range){0, 976});
    check_against_qsort(all_the_same, (range){9, 9});
    check_against_qsort(a_few_floats_apart, (range){16, 16.01f});
}

TEST(outliers_do_not_blur_the_order_of_the_rest) {
    check_against_qsort(with_one_far_off, (range){-5, 1e7f});
    check_against_qsort(over_every_scale, (range){0, 0x1p110f});
}

TEST(a_wrong_range_still_gives_the_right_order) {
    check_against_qsort(spread_evenly, (range){2, 3});
    check_against_qsort(spread_evenly, (range){INFINITY, -INFINITY});
}

TEST(depths_that_are_no_numbers_lose_no_item) {
    static const float strange[] = {NAN, INFINITY, -INFINITY};
    for (uint32_t name = 0; name < MOST_ITEMS; name++) {
        depth_by_name[name] = name % 50 < 3 ? strange[name % 50] : spread_evenly(name);
    }
    assert_true(sort_with(SOOT_SIMD_AUTO, MOST_ITEMS, (range){-5, 15}));

    static bool seen[MOST_ITEMS];
    for (int i = 0; i < MOST_ITEMS; i++) {
        assert_true(order[i] < MOST_ITEMS && !seen[order[i]]);
        seen[order[i]] = true;
    }
}

RUN_TESTS(CASE(scattered_depths_are_sorted), CASE(equal_depths_go_by_rank_wherever_they_are_stored),
          CASE(outliers_do_not_blur_the_order_of_the_rest),
          CASE(a_wrong_range_still_gives_the_right_order),
          CASE(depths_that_are_no_numbers_lose_no_item))
