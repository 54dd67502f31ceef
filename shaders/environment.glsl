#if SPHERE_MAP
uniform highp sampler2D sphere_map;

// A sphere map is a picture of a mirror ball, taken from where the camera is (Blinn and Newell 1976).
vec3 environment(vec3 ray) {
    vec3 r = normalize(ray) * scene_from_eye;
    vec2 place = r.xy / max(2.0 * length(r + vec3(0.0, 0.0, 1.0)), 1e-6) + 0.5;
    return texture(sphere_map, vec2(place.x, 1.0 - place.y)).rgb; // images start at their top row
}
#else
uniform highp samplerCube cube_map;

// A cube map is y-up and left-handed; the scene is z-up and right-handed (Greene 1986).
vec3 environment(vec3 ray) {
    return texture(cube_map, ray.xzy).rgb;
}
#endif

