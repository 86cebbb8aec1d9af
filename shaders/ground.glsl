// The shade that spheres cast on the ground, drawn as the camera sees it, so that it is equally
// fine at any zoom. Red is the share of the sun that is taken, and with SKY green is that of the sky.
#include "view.glsl"
#include "studio.glsl"

VARYING vec2 offset;      // from the middle of the patch, in radii
flat VARYING vec3 shape;

#ifdef VERTEX
layout(location = 0) in vec4 centerAndRadius;
layout(location = 3) in vec4 finishAndMarking;

// In radii: the height at which a sphere stops hiding the sky, how fast its patch grows with
// height, and the widest penumbra. In a crowd, many small patches add up to the same for less.
#ifdef FEW
const float HIGHEST = 6.0, SPREAD = 1.0, SOFTEST = 1.0;
#else
const float HIGHEST = 4.0, SPREAD = 0.4, SOFTEST = 0.45;
#endif

void main() {
    vec3 center = centerAndRadius.xyz;
    float radius = centerAndRadius.w, height = (dot(center, groundNormal) - groundLevel) / radius;
    int finish = int(finishAndMarking.x);
    float strength = saturate(1.0 + height) * (finish == GLOW ? 0.0 : finish == GLASS ? 0.6 : 1.0);
#ifdef SKY
    vec3 axis = groundNormal;
    float reach = 2.6 + SPREAD * height;
    strength *= saturate(2.0 - 2.0 * height / HIGHEST);
    shape = vec3(max(height, 0.0), 1.0 / (reach * reach), strength);
#else
    vec3 axis = sun;
    float spread = 0.04 + sunSpread * max(height, 0.0) / max(dot(sun, groundNormal), 0.1);
    float penumbra = min(spread, SOFTEST), reach = 1.0 + penumbra;
    strength *= min(1.0 / spread, 1.0) * step(0.1, dot(sun, groundNormal));
    shape = vec3(penumbra, 0, strength);
#endif
    offset = quadCorner() * reach;
    vec3 across = squareTo(axis);
    vec3 point = center + radius * (offset.x * across + offset.y * cross(across, axis));
    point -= axis * (dot(point, groundNormal) - groundLevel) / dot(axis, groundNormal);
    gl_Position = strength > 0.01 ? viewProjection * vec4(point, 1) : NOWHERE;
}
#else
out vec4 result;

void main() {
    float off2 = dot(offset, offset);
#ifdef SKY
    // A sphere at height h and distance d hides h/d³ of the sky, in radii.
    float near = inversesqrt(max(off2 + shape.x * shape.x, 1.0));
    result = vec4(0, shape.z * shape.x * near * near * near * saturate(1.0 - off2 * shape.y), 0, 0);
#else
    result = vec4(shape.z * smoothstep(0.0, 1.0, 0.5 + (1.0 - sqrt(off2)) / (2.0 * shape.x)), 0, 0, 0);
#endif
}
#endif
