// An endless plane, as one triangle over the picture. A plane's depth is linear across the
// picture, so clipping at the far end of the depth range cuts it at the horizon.
#include "view.glsl"
#include "studio.glsl"

VARYING vec3 origin, ray;

#ifdef VERTEX
uniform vec4 corners[3], origins[3], rays[3];

void main() {
    gl_Position = corners[gl_VertexID];
    origin = origins[gl_VertexID].xyz;
    ray = rays[gl_VertexID].xyz;
}
#else
#include "shadow.glsl"
#include "grain.glsl"
#include "surface.glsl"

uniform vec4 plane;        // its normal, and its level along it
uniform vec4 paint;        // alpha is the opacity of a liquid
uniform vec4 axisU, axisV; // unit vectors in the plane
uniform vec4 offsets;      // of the target, in grid cells and in grains
uniform vec4 scales;       // grid cells in a unit length; one over the distance at which it fades; line width

out vec4 result;

// Lines a pixel wide at whole numbers, which fade as they crowd together.
float rule(vec2 at, vec2 pixel) {
    vec2 line = clamp(1.0 - abs(fract(at + 0.5) - 0.5) / (1.1 * pixel), 0.0, 1.0) * clamp(1.2 - 6.0 * pixel, 0.0, 1.0);
    return max(line.x, line.y);
}

void main() {
    vec3 n = plane.xyz, p = origin + ray * (plane.w - dot(origin, n)) / dot(ray, n);
    vec2 at = vec2(dot(p, axisU.xyz), dot(p, axisV.xyz)), pixel = fwidth(at);
    float presence = 1.0 / square(1.0 + dot(at, at) * square(scales.y));
    vec2 light = surfaceLight(p, n);
    float line = 0.0;
#ifdef GRID
    vec2 cell = at * scales.x + offsets.xy, cellPixel = pixel * scales.x * scales.z;
    line = max(0.13 * rule(cell, cellPixel), 0.28 * rule(cell / 5.0, cellPixel / 5.0));
#endif

#if defined(BACKDROP)
    float shadow = (1.0 - dot(light, vec2(0.5, 0.5))) * paint.a;
    result = vec4(gridColor * line * (1.0 - shadow), line + shadow * (1.0 - line)) * presence;
#elif defined(CLEAR)
    result = shadeClear(paint.rgb, paint.a, n, normalize(ray), light) * (1.0 - line) * presence;
#else
    vec2 grain = at * grainScale + offsets.zw;
    vec3 color = grained(paint.rgb, vec3(grain, 0), grain, 0.5 * (pixel.x + pixel.y) * grainScale);
    color = mix(color, paint.g > 0.25 ? 0.1 * color : 2.5 * color + 0.1, line);
    vec3 lit = shadeSurface(color, n, normalize(ray), light);
#ifdef WALL
    light.y *= 1.0 - 0.25 * hasGround / (1.0 + 0.5 * grainScale * abs(dot(p, groundNormal) - groundLevel));
    lit = asWall(lit, color, n, light);
#endif
    lit = tone(lit);
#ifdef TRANSPARENT
    result = vec4(lit, 1) * presence;
#else
    result = vec4(mix(background, lit, presence), 1);
#endif
#endif
}
#endif
