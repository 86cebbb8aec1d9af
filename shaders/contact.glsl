// The sky that a body takes from the solids close to it. It is drawn as a rectangle over all that
// it can reach, whose pixels read where their solid is from the POSITIONS variant of solid.glsl.
#include "view.glsl"
#include "occluder.glsl"

flat VARYING vec3 center;
flat VARYING vec4 back; // from the world's axes to the body's

#ifdef VERTEX
#ifdef FEW
const float REACH = 1.5; // in breadths
#else
const float REACH = 0.8; // in a crowd, further bodies are mostly hidden
#endif

void main() {
    describe(REACH * breadth());
    center = placeAndForm.xyz;
    back = vec4(-orientation.xyz, orientation.w);

    // The corners of its box, as the picture shows them, and a margin for what is round about it.
    vec4 middle = viewProjection * vec4(center, 1);
    mat3x4 arms;
    for (int i = 0; i < 3; i++) arms[i] = viewProjection * vec4(rotate(orientation, mat3(1)[i] * halfAndRounding[i]), 0);
    float margin = halfAndRounding.w + REACH * breadth();
    float spread = abs(arms[0].w) + abs(arms[1].w) + abs(arms[2].w) + perspective * margin;
    vec2 at = middle.xy / middle.w, reach = margin * (2.0 * perPixel / pixelSize + perspective * abs(at));
    for (int i = 0; i < 3; i++) reach += abs(arms[i].xy - at * arms[i].w);
    vec2 corner = middle.w > spread ? clamp(at + quadCorner() * reach / (middle.w - spread), -1.0, 1.0) : quadCorner();
    gl_Position = middle.w > -spread ? vec4(corner, 0, 1) : NOWHERE;
}
#else
uniform sampler2D picture;

out vec4 result;

void main() {
    vec4 there = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    int bits = int(there.w);
    vec3 n = rotate(back, vec3(ivec3(bits, bits >> 7, bits >> 14) & 127) / 63.0 - 1.0);
    vec3 p = rotate(back, there.xyz - center), above = p + 0.3 * style.z * n, nearest = nearestPoint(above);
    // What lies under the surface's own plane hides nothing, so a body does not darken itself.
    float rise = saturate(dot(n, nearest - p) / (distance(nearest, p) + 0.1 * style.z) - 0.06);
    float closeness = saturate(1.0 - distance(nearest, above) / (0.8 * style.z));
    result = vec4(bits > 0 ? 0.85 * rise * closeness * (0.4 + 0.6 * closeness) : 0.0);
}
#endif
