// x^y, with 0^0 = 1. GLSL leaves pow() undefined at and below zero.
float power(float x, float y) {
    return x > 0.0 ? pow(x, y) : float(y == 0.0);
}

vec3 to_viewer(vec3 P) {
#if DISTANT_VIEWER
    return scene_from_eye[2]; // (0, 0, 1) in eye space
#else
    return normalize(eye - P);
#endif
}

// I = k_a i_a + sum of attenuation * spot * [N.L > 0] * (k_d i_d N.L + k_s i_s max(h, 0)^shininess)
// `unshadowed` is the share of the first light that no shadow stops.
vec3 lighting(vec3 P, vec3 N, vec3 k_a, vec3 k_d, float unshadowed) {
    vec3 V = to_viewer(P);
    vec3 I = k_a * i_a;
    for (int n = 0; n < LIGHT_COUNT; n++) {
        vec3 to_light = lights[n].position.xyz - lights[n].position.w * P;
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
        float share = 1.0 / max(dot(lights[n].attenuation, vec3(1.0, d, d * d)), 1e-20);
#if SPOTS
        float cos_angle = dot(-L, lights[n].spot_axis);
        share *= cos_angle >= lights[n].cos_cutoff ? power(cos_angle, lights[n].exponent) : 0.0;
#endif
        if (n == 0) share *= unshadowed;
        vec3 diffuse = k_d * lights[n].i_d * N_dot_L;
        vec3 specular = k_s * lights[n].i_s * power(h, shininess);
        I += N_dot_L > 0.0 ? share * (diffuse + specular) : vec3(0.0);
    }
    return clamp(I, 0.0, 1.0);
}

