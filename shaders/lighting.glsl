// Choices are made by mix() and the lights are written out, since a branch or a loop doubles the time without a GPU.

// x^y, with 0^0 = 1. GLSL leaves pow() undefined at and below zero.
float power(float x, float y) {
    return mix(float(y == 0.0), pow(x, y), x > 0.0);
}

vec3 to_viewer(vec3 P) {
#if DISTANT_VIEWER
    return scene_from_eye[2]; // (0, 0, 1) in eye space
#else
    return normalize(eye - P);
#endif
}

// attenuation * spot * [N.L > 0] * (k_d i_d N.L + k_s i_s max(h, 0)^shininess)
vec3 shine(Light light, vec3 P, vec3 N, vec3 V, vec3 k_d) {
    vec3 to_light = light.position.xyz - light.position.w * P;
    float d = length(to_light);
    vec3 L = to_light / d;
    float N_dot_L = dot(N, L);
#if BLINN
    vec3 H = normalize(L + V); // Blinn 1977
    float h = dot(N, H);
#else
    vec3 R = 2.0 * N_dot_L * N - L; // Phong 1975
    float h = dot(R, V);
#endif
    float share = 1.0 / max(dot(light.attenuation, vec3(1.0, d, d * d)), 1e-20);
#if SPOTS
    float cos_angle = dot(-L, light.spot_axis);
    share *= mix(0.0, power(cos_angle, light.exponent), cos_angle >= light.cos_cutoff);
#endif
    vec3 diffuse = k_d * light.i_d * N_dot_L;
    vec3 specular = k_s * light.i_s * power(h, shininess);
    return mix(vec3(0.0), share * (diffuse + specular), bvec3(N_dot_L > 0.0));
}

// I = k_a i_a + the sum over the lights. `unshadowed` is the share of the first light that no shadow stops.
vec3 lighting(vec3 P, vec3 N, vec3 k_a, vec3 k_d, float unshadowed) {
    vec3 V = to_viewer(P);
    vec3 I = k_a * i_a;
#lights
    return clamp(I, 0.0, 1.0);
}

