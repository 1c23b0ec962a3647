// How a mesh is lit, whether it is a particle or a part of the stage. A MATT one has no highlights,
// and they are worked out only for one that SHINES. It looks at LIGHTS lights, of which LIGHT_MAPS may
// cast shadows. With a constant for the first, a software renderer is much faster.
uniform sampler2D surface_texture;
uniform sampler2DShadow shadow_texture;

in vec3 point;
in vec3 own_point;
in vec3 facing;
in vec2 uv;
in vec4 albedo_and_openness;
in vec4 finish;
flat in vec2 heat;

float gloss = 0.0; // That a surface adds to the mesh's own.

float past_objects(vec3 point, vec3 normal) {
    // The first column's length is 2 over the map's width in metres.
    float texel = 1.0 / float(textureSize(shadow_texture, 0).x);
    float texel_metres = 2.0 * texel / length(vec3(sun_projection[0].x, sun_projection[1].x, sun_projection[2].x));
    vec3 at = 0.5 + 0.5 * (sun_projection * vec4(point + 2.5 * texel_metres * normal, 1.0)).xyz;
    at.z = min(at.z - 2.0 * texel, 1.0);
#if DETAIL
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 offset = vec2(i & 1, i >> 1) - 0.5;
        lit += 0.25 * texture(shadow_texture, at + vec3(offset + 0.4 * vec2(-offset.y, offset.x), 0.0) * 1.6 * texel);
    }
    return lit;
#else
    return texture(shadow_texture, at);
#endif
}

vec3 reflected(vec3 albedo, vec3 normal, vec3 to_eye, vec3 to_light) {
    float cosine = dot(normal, to_light);
#if MATT || !SHINES
    return albedo * max(cosine, 0.0);
#else
    // Light that wraps round a soft surface has travelled through it, and comes out redder.
    vec3 wrap = finish.w * vec3(0.55, 0.25, 0.18);
    vec3 diffuse = max(cosine + wrap, 0.0) / (1.0 + wrap);
    float sharpness = exp2(2.0 + 8.0 * max(finish.x, gloss));

    // Schlick's stand-in for a power, which is much cheaper.
    float aligned = max(dot(normal, normalize(to_light + to_eye)), 0.0);
    float highlight = aligned / (0.6 * sharpness * (1.0 - aligned) + aligned);
    return albedo * diffuse + 0.005 * (sharpness + 4.0) * highlight * highlight * max(cosine, 0.0);
#endif
}

#if HAIR_BY_VERTEX
centroid in mat3 hair_shades;
#endif

vec3 past_hair(int light, vec3 normal) {
#if HAIR_BY_VERTEX
    return light < 3 ? hair_shades[min(light, 2)] : vec3(1.0);
#else
    return HAIR > 0 && light < 3 ? soot_hair_shade(light, point, normal) : vec3(1.0);
#endif
}

// Near hair, its own maps have the solids too.
bool has_finer_shadow(int light) {
    bool is_near = false;
    for (int i = 0; i < (SOOT_MOST_HEADS > 1 ? soot_head_count : 1); i++) {
        is_near = is_near || distance(point, soot_heads[i].xyz) < 0.8 * soot_heads[i].w;
    }
    return is_near && light + 1 < soot_hair_light_count;
}

// Users' meshes are seen from either side, and wound either way.
vec3 normal_toward_eye() {
    vec3 flat_normal = cross(dFdx(point), dFdy(point));
    return normalize(facing) * (dot(facing, flat_normal) * dot(point, flat_normal) > 0.0 ? -1.0 : 1.0);
}

vec3 surface_albedo() {
    return albedo_and_openness.rgb * (TEXTURED == 1 ? to_linear(texture(surface_texture, uv).rgb) : vec3(1.0));
}

// The shares of the sun and of the sky that arrive. SMOKE is how many effects have any, up to 2.
vec2 past_solids_and_smoke(vec3 normal) {
    vec2 through = SMOKE > 1 ? soot_smoke_shadow(point) : SMOKE == 1 ? soot_past_smoke_grid(point) : vec2(1.0);
#if SHADOWS
    through.x *= past_objects(point, normal);
#endif
    return through;
}

vec3 lit_surface(vec3 albedo, vec3 normal, vec2 through, vec3 mirrored_sky, vec3 glow) {
    float range = length(point);
    vec3 to_eye = -point / range;
    float openness = albedo_and_openness.a;

    vec3 bounced = 0.5 * sky_light + 0.07 * sun_light;
    vec3 ambient = mix(bounced, sky_light, 0.5 + 0.5 * normal.y) * openness * (0.25 + 0.75 * through.y);
    vec3 unshaded = past_hair(0, normal);
    vec3 color = sun_light * through.x * unshaded * reflected(albedo, normal, to_eye, sun);
    vec2 past_maps = vec2(LIGHT_MAPS > 0 ? soot_past_light_map(0, point, normal) : 1.0,
                          LIGHT_MAPS > 1 ? soot_past_light_map(1, point, normal) : 1.0);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 offset = soot_toward_light(i, point);
        float dimmed = i < soot_lamp_count ? through.y : 0.5 + 0.5 * through.y;
        vec3 past = past_hair(i + 1, normal);
        if (HAIR == 0 || !has_finer_shadow(i)) {
            dimmed *= soot_is_map_of(0, i) ? past_maps.x : soot_is_map_of(1, i) ? past_maps.y : 1.0;
        }
        color += soot_light_arriving(i, offset) * dimmed * openness * past * reflected(albedo, normal, to_eye, normalize(offset));
        unshaded = i < soot_light_count ? max(unshaded, past) : unshaded;
    }

    // Skin that no light reaches through the hair sees little of the sky either.
    color += albedo * ambient * (0.35 + 0.65 * unshaded);

#if !MATT && SHINES
    float grazing = 1.0 - abs(dot(normal, to_eye));
    grazing *= grazing;
    float mirror = max(finish.x * finish.x, gloss * gloss) * (0.08 + 0.7 * grazing * grazing) * openness * through.y;
    color = mix(color, mix(bounced, mirrored_sky, smoothstep(-0.2, 0.2, reflect(-to_eye, normal).y)), mirror);
#endif
    color += albedo * 16.0 * finish.y * finish.y;
#if THERMAL
    // Sunlit, dark and sheltered parts are the warmer ones.
    float sunned = sun_light.g * through.x * max(dot(normal, sun), 0.0) * max(1.0 - 3.0 * albedo.g, 0.15);
    float warming = 1000.0 * finish.z * finish.z + 14.0 * sunned - 3.0 * openness * normal.y;
    color = thermal_radiance(heat.x, warming, heat.y);
#else
    color += glow;
#endif
    return mix(color, haze_color, haze_share(range));
}
