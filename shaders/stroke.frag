varying vec4 along_across_length_blur;
varying vec2 radii;
varying vec4 ink;
out vec4 pixel;

void main() {
    vec4 place = along_across_length_blur;
    float along = clamp(place.x, 0.0, place.z);
    float radius = mix(radii.x, radii.y, along / max(place.z, 0.01));
    // A tapering stroke is an arrow's head, so its base is cut square.
    float gap = length(vec2(place.x - along, place.y)) - radius;
    if (radii.x > radii.y) gap = max(gap, -place.x);
    float cover = ink.a * smoothstep(-0.75, 0.75, -gap / place.w);
    pixel = vec4(ink.rgb * cover, cover);
}
