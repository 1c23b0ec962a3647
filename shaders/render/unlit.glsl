// A textured, tinted quad.
#if RIBBONS
// Two quads overlap at each point of a ribbon. Their shares add up to 1, in optical depth.
float share_of_ribbon(float alpha) {
    float share = min((corner.x + 1.0001) / (apex + 1.0001), (1.0001 - corner.x) / (1.0001 - apex));
    float covering = 1.0 - pow(1.0 - min(alpha, 0.999), share);
    return apex > 1.5 ? alpha : mix(alpha * share, covering, coverage.y);
}
#endif

void shade_unlit() {
    vec4 texel = read_texture();
    float alpha = texel.a * tint.a * soft_share();
#if RIBBONS
    alpha = share_of_ribbon(alpha);
#endif
#if THERMAL
    result = vec4(tint.rgb, coverage.y) * alpha;
#else
    result = vec4(texel.rgb * fused_tint(), coverage.y) * alpha;
#endif

#if PASS == PASS_EMISSION
    result = for_pass(result, alpha, texel.rgb * own_light * alpha);
#else
    result = for_pass(result, alpha, vec3(0.0));
#endif
}
