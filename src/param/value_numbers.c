// From numbers to a value, for whatever changes a parameter at every step.
#include "param/number.h"
#include "param/table.h"

#include <assert.h>
#include <string.h>

static const char *expected_numbers(soot_param_type type) {
    switch (type) {
    case SOOT_RANGE:
        return "one number, or a low and a high one";
    case SOOT_VECTOR:
        return "three numbers";
    case SOOT_COLOR:
        return "three or four numbers";
    case SOOT_CURVE:
        return "one number, or a time and a number for each key";
    case SOOT_GRADIENT:
        return "three or four numbers, or a time and four numbers for each key";
    case SOOT_KEYFRAMES:
        return "three numbers, or a time and three numbers for each key";
    case SOOT_NAME:
    case SOOT_PATH:
    case SOOT_TEXT:
        return "text";
    default:
        return "one number";
    }
}

static bool refuse_count(const param_row *row, int count, error *problem) {
    return fail(problem, SOOT_BAD_ARGUMENT, "%s takes %s, and was given %d", row->key,
                expected_numbers(row->type), count);
}

// The limits are rounded as the number was, so that each of them is itself allowed.
static bool check_within(const param_row *row, float number, double low, double high,
                         error *problem) {
    if (number >= (float)low && number <= (float)high) {
        return true;
    }
    char text[3][NUMBER_TEXT_MAX];
    number_format(number, text[0]);
    number_format((float)low, text[1]);
    number_format((float)high, text[2]);
    return fail(problem, SOOT_BAD_ARGUMENT, "%s: %s is outside the limits, %s to %s", row->key,
                number - number == 0 ? text[0] : "a number that is not finite", text[1], text[2]);
}

static bool take_floats(const param_row *row, const float *numbers, int count, float *out,
                        error *problem) {
    for (int i = 0; i < count; i++) {
        if (!check_within(row, numbers[i], row->limits[0], row->limits[1], problem)) {
            return false;
        }
        out[i] = numbers[i] + 0.0F; // Text has no -0 either.
    }
    return true;
}

static bool take_whole(const param_row *row, float number, double low, double high, int *out,
                       error *problem) {
    if (!check_within(row, number, low, high, problem)) {
        return false;
    }
    *out = (int)(number < high ? number : high);
    return (float)*out == number ||
           fail(problem, SOOT_BAD_ARGUMENT, "%s must be a whole number", row->key);
}

static int count_words(const char *list) {
    int count = 1;
    for (; *list; list++) {
        count += *list == '|';
    }
    return count;
}

static bool take_range(const param_row *row, const float *numbers, int count, range *span,
                       error *problem) {
    if (count != 1 && count != 2) {
        return refuse_count(row, count, problem);
    }
    return take_floats(row, numbers, 1, &span->low, problem) &&
           take_floats(row, numbers + count - 1, 1, &span->high, problem) &&
           (span->low <= span->high ||
            fail(problem, SOOT_BAD_ARGUMENT, "%s: a range must run from low to high", row->key));
}

static bool take_color(const param_row *row, const float *numbers, int count, color *tint,
                       error *problem) {
    tint->channel[3] = 1;
    return count == 3 || count == 4 ? take_floats(row, numbers, count, tint->channel, problem)
                                    : refuse_count(row, count, problem);
}

static bool take_curve(const param_row *row, const float *numbers, int count, curve *keys,
                       error *problem) {
    const int width = row->type == SOOT_CURVE ? 1 : row->type == SOOT_KEYFRAMES ? 3 : 4;
    if (count > 0 && count <= width) {
        keys->count = 1;
        if (row->type == SOOT_GRADIENT) {
            return take_color(row, numbers, count, keys->value, problem);
        }
        return count == width ? take_floats(row, numbers, count, keys->value->channel, problem)
                              : refuse_count(row, count, problem);
    }
    if (count <= 0 || count % (width + 1) != 0) {
        return refuse_count(row, count, problem);
    }
    keys->count = count / (width + 1);
    if (keys->count > CURVE_MAX_KEYS) {
        return fail(problem, SOOT_OVER_LIMIT, "%s has more than the limit of %d keys", row->key,
                    CURVE_MAX_KEYS);
    }

    const int latest = row->type == SOOT_KEYFRAMES ? KEYFRAME_MAX_SECONDS : 1;
    for (int i = 0; i < keys->count; i++, numbers += width + 1) {
        keys->time[i] = numbers[0] + 0.0F;
        const bool rises = i == 0 ? keys->time[i] >= 0 : keys->time[i] > keys->time[i - 1];
        if (!rises || keys->time[i] > (float)latest) {
            return fail(problem, SOOT_BAD_ARGUMENT, "%s: the keys' times must rise, from 0 to %d",
                        row->key, latest);
        }
        if (!take_floats(row, numbers + 1, width, keys->value[i].channel, problem)) {
            return false;
        }
    }
    return true;
}

static bool take_one(const param_row *row, float number, any_value *taken, error *problem) {
    int whole = 0;
    switch (row->type) {
    case SOOT_NUMBER:
        return take_floats(row, &number, 1, taken->numbers, problem);
    case SOOT_INTEGER:
        return take_whole(row, number, row->limits[0], row->limits[1], &taken->integer, problem);
    case SOOT_CHOICE:
        return take_whole(row, number, 0, count_words(row->words) - 1, &taken->integer, problem);
    default:
        assert(row->type == SOOT_SWITCH);
        if (!take_whole(row, number, 0, 1, &whole, problem)) {
            return false;
        }
        taken->is_on = whole == 1;
        return true;
    }
}

static bool take(const param_row *row, const float *numbers, int count, any_value *taken,
                 error *problem) {
    switch (row->type) {
    case SOOT_NUMBER:
    case SOOT_INTEGER:
    case SOOT_CHOICE:
    case SOOT_SWITCH:
        return count == 1 ? take_one(row, numbers[0], taken, problem)
                          : refuse_count(row, count, problem);
    case SOOT_RANGE:
        return take_range(row, numbers, count, &taken->span, problem);
    case SOOT_VECTOR:
        return count == 3 ? take_floats(row, numbers, 3, taken->numbers, problem)
                          : refuse_count(row, count, problem);
    case SOOT_COLOR:
        return take_color(row, numbers, count, &taken->tint, problem);
    case SOOT_CURVE:
    case SOOT_GRADIENT:
    case SOOT_KEYFRAMES:
        return take_curve(row, numbers, count, &taken->keys, problem);
    default:
        return fail(problem, SOOT_BAD_ARGUMENT, "%s takes %s, not numbers", row->key,
                    expected_numbers(row->type));
    }
}

bool value_from_numbers(const param_row *row, const float *numbers, int count, void *value,
                        error *problem) {
    const size_t size = value_size(row);
    any_value taken;
    memset(&taken, 0, size);
    if (!take(row, numbers, count, &taken, problem)) {
        return false;
    }
    memcpy(value, &taken, size);
    return true;
}
