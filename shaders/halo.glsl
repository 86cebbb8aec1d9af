// The haze of light around a sphere that glows, as a square through its centre that faces the eye.
#include "view.glsl"
#include "studio.glsl"

const float REACH = 4.0; // in radii

VARYING vec2 offset;  // from the centre, in radii
VARYING float height; // above the ground, in radii
flat VARYING vec3 paint;

#ifdef VERTEX
layout(location = 0) in vec4 centerAndRadius;
layout(location = 2) in vec4 color;

void main() {
    vec3 center = centerAndRadius.xyz, axis = normalize(sightTo(center)), across = squareTo(axis);
    float radius = max(centerAndRadius.w, leastRadius * pixelSizeAt(center));
    offset = REACH * quadCorner();
    vec3 point = center + radius * (offset.x * across + offset.y * cross(across, axis));
    height = (dot(point, groundNormal) - groundLevel) / radius;
    paint = toLinear(color.rgb);
    gl_Position = viewProjection * vec4(point, 1);
}
#else
out vec4 result;

void main() {
    float off = max(length(offset), 1.0);
    // It fades out before the edge of the square, and before the ground would cut it.
    float haze = 0.6 * square(saturate((REACH - off) / (REACH - 1.0))) / (off * off * off) * saturate(height);
    result = vec4(paint, 1) * haze;
}
#endif
