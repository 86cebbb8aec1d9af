// The sky that solids take from the ground beside them, which makes them stand on it.
// It goes in green, with that of ground.glsl.
#include "view.glsl"
#include "studio.glsl"
#include "occluder.glsl"

VARYING vec3 local; // the point of the ground, in the solid's axes

#ifdef VERTEX
void main() {
    vec4 back = vec4(-orientation.xyz, orientation.w);
    float height = dot(placeAndForm.xyz, groundNormal) - groundLevel;
    float halfHeight = dot(abs(rotate(back, groundNormal)), halfAndRounding.xyz) + halfAndRounding.w;
    float reach = 1.3 * min(height + halfHeight, 2.0 * breadth());
    describe(reach);

    vec2 corner = quadCorner() * (length(halfAndRounding.xyz + halfAndRounding.w) + reach);
    vec3 across = squareTo(groundNormal);
    vec3 offset = corner.x * across + corner.y * cross(across, groundNormal) - height * groundNormal;
    local = rotate(back, offset);
    bool near = reach > pixelSize && height - halfHeight < reach;
    gl_Position = near ? viewProjection * vec4(placeAndForm.xyz + offset, 1) : NOWHERE;
}
#else
out vec4 result;

void main() {
    float closeness = saturate(1.0 - distance(local, nearestPoint(local)) / style.z);
    result = vec4(0, 0.42 * closeness * closeness * closeness, 0, 0);
}
#endif
