#include scene.glsl
#include environment.glsl
varying vec3 ray;
out vec4 pixel;

void main() {
    pixel = vec4(environment(ray), 1.0);
}
