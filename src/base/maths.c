#include "base/maths.h"

#include <string.h>

#define LN_2 0.693147180559945309417

float sin_turns(float turns) {
    // Fold into the quarter turn on either side of zero, where the series converges fast.
    const float within = turns - floorf(turns + 0.5f);
    const float folded = copysignf(minf(fabsf(within), 0.5f - fabsf(within)), within);
    const float x = folded * (2 * PI);
    const float square = x * x;
    float sum = -1.0f / 39916800.0f;
    sum = sum * square + 1.0f / 362880;
    sum = sum * square - 1.0f / 5040;
    sum = sum * square + 1.0f / 120;
    sum = sum * square - 1.0f / 6;
    return x + x * square * sum;
}

float cos_turns(float turns) {
    return sin_turns(turns + 0.25f);
}

double exponential(double x) {
    if (!(x > -700)) {
        return 0;
    }
    const double doublings = floor(fmin(x, 700) / LN_2 + 0.5);
    const double rest = fmin(x, 700) - doublings * LN_2;
    double sum = 1;
    for (int term = 11; term > 0; term--) {
        sum = 1 + sum * rest / term;
    }
    return ldexp(sum, (int)doublings);
}

double logarithm(double x) {
    int doublings;
    const double fraction = frexp(x, &doublings);
    const double ratio = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int term = 21; term > 0; term -= 2) {
        sum = sum * ratio * ratio + 1.0 / term;
    }
    return 2 * ratio * sum + doublings * LN_2;
}

float cube_root(float value) {
    // A third of the exponent is within 4%, and each round of Halley's method triples the digits.
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = bits / 3 + 0x2a510680U;
    float root;
    memcpy(&root, &bits, sizeof root);
    for (int round = 0; round < 2; round++) {
        const float cube = root * root * root;
        root *= (cube + 2 * value) / (2 * cube + value);
    }
    return value > 0 ? root : 0;
}

float power(float base, float exponent) {
    return base > 0 ? (float)exponential(exponent * logarithm(base)) : 0;
}

transform transform_around(v3 up) {
    const v3 other = fabsf(up.z) < 0.9f ? (v3){0, 0, 1} : (v3){1, 0, 0};
    const v3 x = v3_unit(v3_cross(up, other));
    return (transform){.x = x, .y = up, .z = v3_cross(x, up)};
}

transform transform_from_pose(soot_pose pose) {
    return transform_from_unit_pose((soot_pose){pose.position, quat_unit(pose.rotation)});
}

transform transform_from_unit_pose(soot_pose pose) {
    const soot_quat q = pose.rotation;
    const float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    return (transform){
        .x = {1 - 2 * (yy + zz), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)},
        .y = {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (xx + zz), 2 * (q.y * q.z + q.x * q.w)},
        .z = {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w), 1 - 2 * (xx + yy)},
        .origin = pose.position,
    };
}

bounds transform_bounds(const transform *frame, bounds local) {
    bounds box = bounds_empty();
    for (int corner = 0; corner < 8; corner++) {
        const v3 point = {corner & 1 ? local.high.x : local.low.x,
                          corner & 2 ? local.high.y : local.low.y,
                          corner & 4 ? local.high.z : local.low.z};
        box = bounds_including(box, transform_point(frame, point));
    }
    return box;
}

soot_quat quat_unit(soot_quat q) {
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-12f)) {
        return (soot_quat){0, 0, 0, 1};
    }
    return (soot_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

soot_quat quat_multiply(soot_quat second, soot_quat first) {
    const v3 a = {second.x, second.y, second.z};
    const v3 b = {first.x, first.y, first.z};
    const v3 axis = v3_add_scaled(v3_add_scaled(v3_cross(a, b), b, second.w), a, first.w);
    return (soot_quat){axis.x, axis.y, axis.z, second.w * first.w - v3_dot(a, b)};
}

soot_quat quat_from_turn(v3 turn) {
    const float half_turns = v3_length(turn) / (4 * PI);
    const v3 axis = v3_scale(v3_unit(turn), sin_turns(half_turns));
    return quat_unit((soot_quat){axis.x, axis.y, axis.z, cos_turns(half_turns)});
}

soot_quat quat_from_degrees(v3 angles) {
    const v3 radians = v3_scale(angles, PI / 180);
    const soot_quat roll = quat_from_turn((v3){0, 0, radians.z});
    const soot_quat pitch = quat_from_turn((v3){radians.x, 0, 0});
    const soot_quat heading = quat_from_turn((v3){0, radians.y, 0});
    return quat_multiply(heading, quat_multiply(pitch, roll));
}

// Of an angle from 0 to a quarter turn. Halved twice, it is small enough for the series.
static float angle_from(float sine, float cosine) {
    const double half = sine / (1.0 + cosine), quarter = half / (1 + sqrt(1 + half * half));
    double sum = 0;
    for (int term = 19; term > 0; term -= 2) {
        sum = 1.0 / term - sum * quarter * quarter;
    }
    return (float)(4 * quarter * sum);
}

v3 quat_turn_between(soot_quat from, soot_quat to) {
    const soot_quat a = quat_unit(from);
    const soot_quat change = quat_multiply(quat_unit(to), (soot_quat){-a.x, -a.y, -a.z, a.w});
    const v3 axis = {change.x, change.y, change.z};
    const float sine = v3_length(axis);
    if (sine == 0 || (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w)) {
        return v3_all(0);
    }

    // q and -q are the same rotation.
    return v3_scale(axis, copysignf(2 * angle_from(sine, fabsf(change.w)), change.w) / sine);
}

soot_pose pose_between(soot_pose from, soot_pose to, float share) {
    const v3 turn = quat_turn_between(from.rotation, to.rotation);
    const soot_quat start = quat_unit(from.rotation);
    return (soot_pose){
        v3_lerp(from.position, to.position, share),
        v3_is_zero(turn) ? start : quat_multiply(quat_from_turn(v3_scale(turn, share)), start)};
}
