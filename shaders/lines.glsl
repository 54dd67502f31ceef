// How much of a pixel is covered by lines `width` CSS pixels wide, at the whole values of `x`.
float line_cover(float x, float gap, float width) {
    float per_pixel = length(vec2(dFdx(x), dFdy(x))) + 1e-9;
    float cover = clamp(0.5 * width * pixel_ratio + 0.5 - gap / per_pixel, 0.0, 1.0);
    // Lines too close to tell apart become a tint, not moire or solid ink.
    return mix(cover, 0.2, smoothstep(0.12, 0.6, per_pixel * pixel_ratio));
}

vec4 with_lines(vec4 color) {
#if WIREFRAME
    vec3 b = barycentric, far = abs(b);
    float wire = max(max(line_cover(b.x, far.x, 1.0), line_cover(b.y, far.y, 1.0)), line_cover(b.z, far.z, 1.0));
    color = mix(color, vec4(wire_ink.rgb, 1.0), wire * wire_ink.a);
#endif
#if CURVES
    vec2 c = st * curves;
    vec2 gap = abs(c - round(c));
    color = mix(color, vec4(0.05, 0.50, 0.90, 1.0), line_cover(c.x, gap.x, 1.4)); // v varies along these
    color = mix(color, vec4(0.92, 0.26, 0.30, 1.0), line_cover(c.y, gap.y, 1.4)); // and u along these
#endif
    return color;
}

