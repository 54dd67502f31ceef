#include scene.glsl
#include fetch.glsl
uniform highp sampler2D strokes;
varying vec4 along_across_length_blur;
varying vec2 radii;
varying vec4 ink;

vec4 part(int index) {
    return texelFetch(strokes, texel_of(gl_VertexID / 6 * 4 + index), 0);
}

// Two triangles round each stroke. An end is x and y in pixels from the top left, depth, and radius.
void main() {
    vec4 start = part(0), end = part(1);
    float blur = part(3).x;
    ink = part(2);
    radii = vec2(start.w, end.w);
    int corner = gl_VertexID % 6;
    bool is_end = corner % 2 == 1;
    float span = distance(start.xy, end.xy), reach = max(start.w, end.w) + blur;
    vec2 forward = span > 0.01 ? (end.xy - start.xy) / span : vec2(1.0, 0.0);
    vec2 offset = vec2(is_end ? span + reach : -reach, corner == 2 || corner > 3 ? reach : -reach);
    along_across_length_blur = vec4(offset, span, blur);
    vec2 place = start.xy + offset.x * forward + offset.y * vec2(-forward.y, forward.x);
    gl_Position = vec4((2.0 * place / picture_size - 1.0) * vec2(1.0, -1.0), is_end ? end.z : start.z, 1.0);
}
