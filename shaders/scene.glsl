// Scene space has the surface's axes, moved and scaled so that the surface just fits in the unit ball.

struct Light {
    vec4 position; // w is 0 for a directional light, and xyz is then the direction towards it
    vec3 i_d;
    float cos_cutoff;
    vec3 i_s;
    float exponent;
    vec3 attenuation;
    vec3 spot_axis;
};

layout(std140) uniform Scene {
    mat4 clip_from_scene;
    mat3 scene_from_eye;
    vec3 centre; // in the surface's own units
    float radius;
    vec3 eye;
    float shininess;
    vec3 i_a;
    float reflectivity;
    vec3 k_a;
    float pixel_ratio;
    vec3 k_d;
    float grid_vertex_count;
    vec3 k_s;
    float shadow_map_count;
    vec3 pattern_k_a;
    float shadow_lift;
    vec3 pattern_k_d;
    float gradient_returns;
    vec4 wire_ink;
    vec2 steps;
    vec2 tiles;
    vec2 curves;
    vec2 picture_size;
    vec2 tan_half_fov;
    Light lights[8];
#if SHADOWS
    mat4 shadow_from_scene[6];
#endif
};

