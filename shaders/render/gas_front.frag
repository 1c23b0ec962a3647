// A shock front bends the light from what is behind it.
//
// The simulation smears a shock over a few cells, where a real one is thinner than a hair. So this
// finds the surface at which the pressure has partly risen, and treats that as a sharp step in the
// index of refraction. The step is drawn far larger than air's.
#include "render/frame.glsl"
#include "render/output.glsl"
#include "common/gas.glsl"

uniform sampler2D source_texture;
uniform sampler2D depth_texture;
uniform vec2 front; // The strength; the absorbing width.

// Negative outside the front.
float excess_at(vec3 point) {
    return gas_at(point).r;
}

// A cubic B-spline from eight linear reads. The plain cells would give the front facets.
float smooth_excess_at(vec3 point) {
    vec3 cell = gas_cell_size();
    vec3 f = fract((point - gas_corner) / cell - 0.5), g = 1.0 - f;
    vec3 second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f), last = f * f * f / 6.0;
    vec3 low_weight = g * g * g / 6.0 + second;
    vec3 low = point + cell * (second / low_weight - 1.0 - f);
    vec3 high = point + cell * (last / (1.0 - low_weight) + g);

    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 side = vec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 weight = mix(low_weight, 1.0 - low_weight, side);
        sum += weight.x * weight.y * weight.z * excess_at(mix(low, high, side));
    }
    return sum;
}

vec3 slope_at(vec3 point) {
    vec3 cell = gas_cell_size();
    vec3 x = vec3(cell.x, 0.0, 0.0), y = vec3(0.0, cell.y, 0.0), z = vec3(0.0, 0.0, cell.z);
    return vec3(excess_at(point + x) - excess_at(point - x),
                excess_at(point + y) - excess_at(point - y),
                excess_at(point + z) - excess_at(point - z)) / (2.0 * cell);
}

// Along the unit ray, where it first enters the front or, failing that, comes nearest to it; the
// excess at the next crest; and where that is.
vec3 march(vec3 start, vec3 ray, float near, float far) {
    float stride = max(gas_cell_size().x, (far - near) / float(FRONT_STEPS));
    float before = excess_at(start + ray * near), crest = before, crest_at = near, entry = -1.0;
    for (float at = near; at < far;) {
        float last = at;
        at = min(at + stride, far);
        float now = excess_at(start + ray * at);
        if (entry < 0.0 && now > 0.0) {
            entry = mix(last, at, clamp(-before / (now - before), 0.0, 1.0));
        }
        if (now > crest) {
            crest = now;
            crest_at = at;
        } else if (entry >= 0.0) {
            break;
        }
        before = now;
    }

    // The top of the parabola through three reads, so that the rim shows no steps.
    float back = excess_at(start + ray * (crest_at - stride)), ahead = excess_at(start + ray * (crest_at + stride));
    float shift = clamp(0.5 * (ahead - back) / max(2.0 * crest - back - ahead, 1e-6), -1.0, 1.0);
    crest_at = min(crest_at + stride * shift, far);
    return vec3(entry >= 0.0 ? entry : crest_at, smooth_excess_at(start + ray * crest_at), crest_at);
}

void main() {
    vec3 start = sight_start(uv), ray = normalize(sight_step(uv));
    float stage = distance_from_depth(textureLod(depth_texture, uv, 0.0).r);

    vec3 per_ray = 1.0 / (ray + 1e-12);
    vec3 to_low = (gas_corner - start) * per_ray, to_high = (gas_corner + gas_size - start) * per_ray;
    vec3 enter = min(to_low, to_high), leave = max(to_low, to_high);
    float near = max(max(enter.x, enter.y), max(enter.z, 0.0));
    float far = min(min(leave.x, leave.y), min(leave.z, stage / dot(ray, forward)));
    if (near >= far) {
        discard;
    }

    vec3 found = march(start, ray, near, far);
    if (found.y <= 0.0) {
        discard;
    }
    vec3 point = start + ray * found.x;
    vec3 inward = normalize(slope_at(point) + 1e-9);
    float grazing = 1.0 - abs(dot(inward, ray));

    // It fades where the wave is being absorbed, which is everywhere but the floor.
    vec3 crest = start + ray * mix(found.z, found.x, smoothstep(0.0, 2.0, found.y));
    vec3 room = min(crest - gas_corner + vec3(0.0, gas_size.y, 0.0), gas_corner + gas_size - crest);
    float band = max(front.y, gas_cell_size().x);
    float strength = front.x * smoothstep(0.4 * band, 1.5 * band, min(min(room.x, room.y), room.z));
    strength *= smoothstep(0.0, 0.08, found.y);

    // Only what is beyond the front is moved, and the more the farther beyond it lies.
    float depth = max(dot(point, forward), near_plane);
    float radius = length(point - charge);
    float lever = clamp((stage - depth) / radius, 0.0, 1.0);

    // As in a shadowgraph, the light that is bent away leaves a dark rim, and gathers just inside.
    float rim = grazing * grazing * (0.42 * exp(-found.y * 1.1) - 0.85 * exp(-found.y * 6.0));
    float sheen = 0.1 * grazing * grazing;
    float gain = max(1.0 + min(strength, 2.0) * sqrt(lever) * (rim + sheen), 0.0);
    gain = OUTPUT == OUTPUT_SRGB ? sqrt(gain) : gain;

    vec2 across = vec2(dot(inward, right), dot(inward, up)) / half_view_at(depth);
    vec2 at = uv + across * (strength * FRONT_BENDING * lever * grazing * grazing * radius);
    bool hidden = distance_from_depth(textureLod(depth_texture, at, 0.0).r) < depth;
    result = textureLod(source_texture, hidden ? uv : at, 0.0) * vec4(vec3(gain), 1.0);
}
