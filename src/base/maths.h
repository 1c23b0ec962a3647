// Scalar and 3D maths. The sine, exponential and logarithm are our own, because those of the C
// library differ in their last bit from one system to the next.
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include "sootlight.h"

#include <math.h>

#ifdef __FAST_MATH__
#error "Fast-math would change the results, and drop the checks for NaN."
#endif

#define PI 3.14159265358979323846f

// Of a turn, not of radians: whole turns then drop out exactly.
float sin_turns(float turns);
float cos_turns(float turns);
double exponential(double x);
double logarithm(double x);
float power(float base, float exponent);
float cube_root(float value); // Of one that is not negative.

static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
static inline float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}

// What decays without end is dropped at this size. It would sink to denormals, which are slow on
// many processors, and so would the product of three that were much smaller.
#define NEGLIGIBLE 1e-10f

static inline float unless_negligible(float value) {
    return fabsf(value) < NEGLIGIBLE ? 0 : value;
}

static inline int mini(int a, int b) {
    return a < b ? a : b;
}

static inline int maxi(int a, int b) {
    return a > b ? a : b;
}

static inline int clampi(int value, int low, int high) {
    return mini(maxi(value, low), high);
}

static inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float smoothstep(float from, float to, float value) {
    const float t = clampf((value - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

typedef soot_vec3 v3;

static inline v3 v3_all(float value) {
    return (v3){value, value, value};
}

static inline float v3_axis(v3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline v3 v3_along(int axis, float length) {
    return (v3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline v3 v3_add(v3 a, v3 b) {
    return (v3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline v3 v3_sub(v3 a, v3 b) {
    return (v3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline v3 v3_mul(v3 a, v3 b) {
    return (v3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline v3 v3_scale(v3 v, float factor) {
    return (v3){v.x * factor, v.y * factor, v.z * factor};
}

static inline v3 v3_add_scaled(v3 a, v3 b, float factor) {
    return v3_add(a, v3_scale(b, factor));
}

static inline v3 v3_lerp(v3 from, v3 to, float share) {
    return v3_add_scaled(from, v3_sub(to, from), share);
}

static inline v3 v3_min(v3 a, v3 b) {
    return (v3){minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z)};
}

static inline v3 v3_max(v3 a, v3 b) {
    return (v3){maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z)};
}

static inline float v3_largest(v3 v) {
    return maxf(maxf(v.x, v.y), v.z);
}

static inline float v3_dot(v3 a, v3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline v3 v3_cross(v3 a, v3 b) {
    return (v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float v3_length(v3 v) {
    return sqrtf(v3_dot(v, v));
}

// A vector too short to have a direction gives straight up.
static inline v3 v3_unit(v3 v) {
    const float length = v3_length(v);
    return length > 1e-18f ? v3_scale(v, 1 / length) : (v3){0, 1, 0};
}

static inline bool v3_is_zero(v3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool v3_is_finite(v3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// How far soot_recolor() takes a colour's own hue away, from 0 to 1.
static inline float recoloring_strength(v3 tint) {
    const float strongest = v3_largest(tint), weakest = -v3_largest(v3_scale(tint, -1));
    return minf(2 * (strongest - weakest) / (strongest + 1e-9f), 1);
}

// In the order of the words that files use for it.
enum {
    UP_Y,
    UP_Z,
    UP_X
};

static inline v3 v3_with_y_up(v3 v, int up) {
    return up == UP_Z ? (v3){v.x, v.z, -v.y} : up == UP_X ? (v3){-v.y, v.x, v.z} : v;
}

typedef struct bounds {
    v3 low, high;
} bounds;

static inline bounds bounds_empty(void) {
    return (bounds){v3_all(1e30f), v3_all(-1e30f)};
}

static inline bounds bounds_including(bounds box, v3 point) {
    return (bounds){v3_min(box.low, point), v3_max(box.high, point)};
}

static inline bounds bounds_union(bounds a, bounds b) {
    return (bounds){v3_min(a.low, b.low), v3_max(a.high, b.high)};
}

static inline bounds bounds_grown(bounds box, float margin) {
    return (bounds){v3_sub(box.low, v3_all(margin)), v3_add(box.high, v3_all(margin))};
}

static inline bool bounds_overlap(bounds a, bounds b) {
    const v3 shared = v3_sub(v3_min(a.high, b.high), v3_max(a.low, b.low));
    return shared.x >= 0 && shared.y >= 0 && shared.z >= 0;
}

static inline bool pose_is_same(soot_pose a, soot_pose b) {
    const soot_quat p = a.rotation, q = b.rotation;
    return v3_is_zero(v3_sub(a.position, b.position)) && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

// Local axes and their origin, in world space.
typedef struct transform {
    v3 x, y, z, origin;
} transform;

static inline v3 transform_direction(const transform *frame, v3 local) {
    return v3_add_scaled(v3_add_scaled(v3_scale(frame->x, local.x), frame->y, local.y), frame->z,
                         local.z);
}

static inline v3 transform_point(const transform *frame, v3 local) {
    return v3_add(frame->origin, transform_direction(frame, local));
}

static inline v3 transform_to_local(const transform *frame, v3 point) {
    const v3 offset = v3_sub(point, frame->origin);
    return (v3){v3_dot(offset, frame->x), v3_dot(offset, frame->y), v3_dot(offset, frame->z)};
}

// Axes whose y points along the unit vector `up`.
transform transform_around(v3 up);
transform transform_from_pose(soot_pose pose);
transform transform_from_unit_pose(soot_pose pose); // Its rotation has length 1.
bounds transform_bounds(const transform *frame, bounds local);

// All zeros gives no rotation.
soot_quat quat_unit(soot_quat q);

// The rotation `second` applied after `first`.
soot_quat quat_multiply(soot_quat second, soot_quat first);

// The rotation about `turn` by its length in radians.
soot_quat quat_from_turn(v3 turn);

// Degrees about x, y and z: roll about z first, then pitch about x, then heading about y.
soot_quat quat_from_degrees(v3 angles);

// The short way from one rotation to another, as for quat_from_turn().
v3 quat_turn_between(soot_quat from, soot_quat to);

// Turns at an even rate, the short way round.
soot_pose pose_between(soot_pose from, soot_pose to, float share);

#endif
