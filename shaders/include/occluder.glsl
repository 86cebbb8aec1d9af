// A simple form that stands for a body where it hides the sky: a box, a cylinder or a cone, with a
// radius around it.
#include "form.glsl"

flat VARYING vec4 shape; // half its sides, and the radius
flat VARYING vec3 style; // 1 if it is round; 1 if it tapers; how far its shade reaches

#ifdef VERTEX
layout(location = 0) in vec4 placeAndForm;
layout(location = 1) in vec4 orientation;
layout(location = 2) in vec4 halfAndRounding;

void describe(float reach) {
    shape = halfAndRounding;
    style = vec3(int(placeAndForm.w) >= CYLINDER, int(placeAndForm.w) == CONE, reach);
}

// Half the middle one of its three sides, which is how broad it looks.
float breadth() {
    vec3 s = halfAndRounding.xyz + halfAndRounding.w;
    return max(min(s.x, s.y), min(max(s.x, s.y), s.z));
}
#else
// The point of the form that is nearest p, or for a cone one close to that.
vec3 nearestPoint(vec3 p) {
    vec3 q = clamp(p, -shape.xyz, shape.xyz);
    float radius = shape.x * (1.0 - style.y * (0.5 + 0.5 * q.y / max(shape.y, 1e-20)));
    q.xz = mix(q.xz, p.xz * min(radius * inversesqrt(dot(p.xz, p.xz) + 1e-30), 1.0), style.x);
    vec3 off = p - q;
    return q + off * min(shape.w * inversesqrt(dot(off, off) + 1e-30), 1.0);
}
#endif
