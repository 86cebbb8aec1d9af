// Small spheres at the lowest quality, as points: a quarter of the corners of sphere.glsl.
#include "view.glsl"
#include "studio.glsl"

flat VARYING vec3 paint;
flat VARYING vec3 sunOnDisc; // in the picture's axes

#ifdef VERTEX
layout(location = 0) in vec4 centerAndRadius;
layout(location = 2) in vec4 color;

void main() {
    gl_Position = viewProjection * vec4(centerAndRadius.xyz, 1);
    gl_PointSize = 2.0 * max(centerAndRadius.w / (pixelSize * gl_Position.w), leastRadius);
    paint = toLinear(color.rgb);
    vec3 right = normalize(transpose(mat3(viewProjection))[0]);
    sunOnDisc = sun * mat3(right, cross(forward, right), -forward);
}
#else
out vec4 result;

void main() {
    vec2 disc = 2.0 * gl_PointCoord - 1.0;
    float rise = 1.0 - dot(disc, disc);
    if (rise < 0.0) discard;
    result = vec4(paint * plainLight(dot(vec3(disc, sqrt(rise)), sunOnDisc)), 1);
}
#endif
