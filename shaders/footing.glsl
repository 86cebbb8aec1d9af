// The sky that boxes and capsules take from the ground beside them, which makes them stand on it.
// It goes in green, with that of ground.glsl.
#include "view.glsl"
#include "studio.glsl"

VARYING vec3 local;      // the point of the ground, in the solid's axes
flat VARYING vec4 shape; // a box, halved, and a radius around it
flat VARYING float reach;

#ifdef VERTEX
layout(location = 0) in vec4 placeAndStretch;
layout(location = 1) in vec4 orientation;
layout(location = 2) in vec4 scaleAndStripes;

void main() {
#ifdef BEVELLED_BOX
    shape = vec4(scaleAndStripes.xyz, 0);
#else
    shape = vec4(0, placeAndStretch.w, 0, scaleAndStripes.x);
#endif
    vec4 back = vec4(-orientation.xyz, orientation.w);
    float height = dot(placeAndStretch.xyz, groundNormal) - groundLevel;
    float halfHeight = dot(abs(rotate(back, groundNormal)), shape.xyz) + shape.w;
    vec3 s = shape.xyz + shape.w;
    float middleSide = max(min(s.x, s.y), min(max(s.x, s.y), s.z));
    reach = 1.3 * min(height + halfHeight, 2.0 * middleSide);

    vec2 corner = quadCorner() * (length(s) + reach);
    vec3 across = squareTo(groundNormal);
    vec3 offset = corner.x * across + corner.y * cross(across, groundNormal) - height * groundNormal;
    local = rotate(back, offset);
    bool near = reach > pixelSize && height - halfHeight < reach;
    gl_Position = near ? viewProjection * vec4(placeAndStretch.xyz + offset, 1) : NOWHERE;
}
#else
out vec4 result;

void main() {
    float closeness = saturate(1.0 - (length(max(abs(local) - shape.xyz, 0.0)) - shape.w) / reach);
    result = vec4(0, 0.42 * closeness * closeness * closeness, 0, 0);
}
#endif
