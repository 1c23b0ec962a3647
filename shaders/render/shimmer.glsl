// Hot air makes what is behind it waver.
uniform sampler3D noise_texture;

// Where to look for what is seen at a place on screen, in front of the host's solids at `depth`.
vec2 shimmered(vec2 place, float depth) {
    vec2 proportions = vec2(aspect, 1.0);
    vec2 offset = (place - hot_air.xy) * proportions / hot_air.z;
    float within = max(1.0 - dot(offset * vec2(1.0, HOT_AIR_SQUEEZE), offset * vec2(1.0, HOT_AIR_SQUEEZE)), 0.0);
    vec3 cell = vec3(offset.x * 9.0, offset.y * 7.0 - time * 12.0, time * 3.0);
    vec2 noise = textureLod(noise_texture, cell / float(NOISE_PERIOD), 0.0).rg - 0.5;
    float behind = clamp(1.0 + (depth - hot_air_depth) / abs(hot_air.z * half_view_at(hot_air_depth).y), 0.0, 1.0);
    return place + noise / proportions * (behind * within * within * hot_air.z * hot_air.w * 0.04);
}
