#if LIT_PIXELS || SHADOWS || VIEW_DEPTH || UNFILLED
varying vec3 position_scene;
#endif
#if LIT_PIXELS || SHADOWS || VIEW_NORMALS
varying vec3 normal_scene;
#endif
#if LIT_VERTICES
varying mat2x3 color; // of the front, and of the back
#if PATTERN
varying mat2x3 patterned_color;
#endif
#if SHADOWS
varying mat2x3 shadowed_color;
#endif
#if PATTERN && SHADOWS
varying mat2x3 shadowed_patterned_color;
#endif
#if MIRROR
varying vec3 mirror_ray;
#endif
#endif
#if PATTERN || CURVES
varying vec2 st; // u and v, each scaled to run from 0 to 1
#endif
#if WIREFRAME
varying vec3 barycentric;
#endif
#if VIEW_ERROR
varying float error_deg;
#endif

