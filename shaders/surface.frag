#include scene.glsl
#include varyings.glsl
out vec4 pixel;

#if LIT_PIXELS
#include lighting.glsl
#endif
#if PATTERN
#include pattern.glsl
#endif
#if SHADOWS
#include shadow.glsl
#endif
#if MIRROR
#include environment.glsl
#endif
#if WIREFRAME || CURVES
#include lines.glsl
#endif
#if SRGB
#include srgb.glsl
#endif
#if VIEW_ERROR
// One colour for each power of ten from 0.01 to 100 degrees.
vec3 heat(float angle_deg) {
    float decades = log2(max(angle_deg, 0.01)) / log2(10.0) + 2.0;
    vec4 along = clamp(decades - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    vec3 color = mix(vec3(0.16, 0.20, 0.50), vec3(0.13, 0.62, 0.66), along.x);
    color = mix(color, vec3(0.98, 0.86, 0.30), along.y);
    color = mix(color, vec3(0.90, 0.27, 0.16), along.z);
    return mix(color, vec3(0.48, 0.04, 0.30), along.w);
}

#endif
void main() {
#if LIT_PIXELS || SHADOWS || VIEW_NORMALS
    vec3 N = normalize(normal_scene) * (gl_FrontFacing ? 1.0 : -1.0);
#endif
#if PATTERN
    float patterned = pattern(st * tiles);
#endif
#if SHADOWS
    float unshadowed = shadow_test(position_scene, N);
#endif
#if LIT_PIXELS
    // Phong shading: light each pixel, with the normal that the rasteriser blended.
#if !SHADOWS
    float unshadowed = 1.0;
#endif
#if PATTERN
    vec3 I = lighting(position_scene, N, mix(k_a, pattern_k_a, patterned), mix(k_d, pattern_k_d, patterned), unshadowed);
#else
    vec3 I = lighting(position_scene, N, k_a, k_d, unshadowed);
#endif
#if MIRROR
    vec3 mirror_ray = reflect(-to_viewer(position_scene), N);
#endif
#endif
#if LIT_VERTICES
    vec3 I = gl_FrontFacing ? front_color : back_color;
#if PATTERN
    I = mix(I, gl_FrontFacing ? front_patterned_color : back_patterned_color, patterned);
#endif
#if SHADOWS
    vec3 shadowed = gl_FrontFacing ? front_shadowed_color : back_shadowed_color;
#if PATTERN
    shadowed = mix(shadowed, gl_FrontFacing ? front_shadowed_patterned_color : back_shadowed_patterned_color, patterned);
#endif
    I = mix(shadowed, I, unshadowed);
#endif
#endif
#if MIRROR && SRGB
    I = mix(I, decode_srgb(environment(mirror_ray)), reflectivity);
#endif
#if MIRROR && !SRGB
    I = mix(I, environment(mirror_ray), reflectivity);
#endif
#if SRGB
    I = encode_srgb(clamp(I, 0.0, 1.0));
#endif
#if VIEW_NORMALS
    vec3 I = 0.5 + 0.5 * N;
#endif
#if VIEW_ERROR
    vec3 I = heat(error_deg);
#endif
#if VIEW_DEPTH
    vec3 I = vec3(0.5 + 0.5 * dot(position_scene, scene_from_eye[2]));
#endif
#if UNFILLED
    // With no surface to hide them, the far lines fade instead.
    float nearness = clamp(0.75 + 0.6 * dot(position_scene, scene_from_eye[2]), 0.3, 1.0);
    pixel = with_lines(vec4(0.0)) * nearness;
#else
#if WIREFRAME || CURVES
    pixel = with_lines(vec4(I, 1.0));
#else
    pixel = vec4(I, 1.0);
#endif
#endif
}
