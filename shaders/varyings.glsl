// `centroid` keeps a pixel on the outline from reading values beyond its triangle, which would sparkle.
#if LIT_PIXELS || SHADOWS || VIEW_DEPTH || UNFILLED
centroid vec3 position_scene;
#endif
#if LIT_PIXELS || SHADOWS || VIEW_NORMALS
centroid vec3 normal_scene;
#endif
#if LIT_VERTICES
centroid vec3 front_color, back_color;
#if PATTERN
centroid vec3 front_patterned_color, back_patterned_color;
#endif
#if SHADOWS
centroid vec3 front_shadowed_color, back_shadowed_color;
#endif
#if PATTERN && SHADOWS
centroid vec3 front_shadowed_patterned_color, back_shadowed_patterned_color;
#endif
#if MIRROR
centroid vec3 mirror_ray;
#endif
#endif
#if PATTERN || CURVES
varying vec2 st; // u and v, each scaled to run from 0 to 1
#endif
#if WIREFRAME
varying vec3 barycentric;
#endif
#if VIEW_ERROR
centroid float error_deg;
#endif

