// A textured, tinted quad.

// `added` is light of its own, besides its colour.
void finish_unlit(vec3 texel, float alpha, vec3 added) {
#if COMPANIONS
    added += sheet_glow;
#endif
#if THERMAL
    result = vec4(tint.rgb, coverage.y) * alpha;
#else
    result = vec4(texel * fused_tint() + added, coverage.y) * alpha;
#endif

#if PASS == PASS_EMISSION
    result = for_pass(result, alpha, (texel * own_light + added) * alpha);
#else
    result = for_pass(result, alpha, vec3(0.0));
#endif
}

void shade_unlit() {
    vec4 texel = read_texture();
    finish_unlit(texel.rgb, texel.a * tint.a * soft_share(), vec3(0.0));
}
