// Trails, rods, ropes and the wire of coils: strips that face the eye, with smooth edges. With
// ROUND they are lit as cylinders and have round ends, so that a row of them makes a curve.
#include "view.glsl"
#include "studio.glsl"

noperspective VARYING vec2 place; // in pixels, along the stroke from its start and across it
noperspective VARYING float halfWidth;
flat VARYING float span;
flat VARYING vec4 paint;
#if defined(ROUND) && !defined(DEPTH_ONLY)
flat VARYING vec3 sideways, towardEye;
flat VARYING float metallic;
#endif

#ifdef VERTEX
layout(location = 0) in vec4 fromAndRadius;
layout(location = 1) in vec4 toAndPixels; // the least half width
layout(location = 2) in vec4 color;       // with ROUND, alpha says how metallic it is

invariant gl_Position;

void main() {
    vec4 a = viewProjection * vec4(fromAndRadius.xyz, 1), b = viewProjection * vec4(toAndPixels.xyz, 1);
    // Cut off what is behind the eye, before dividing by depth.
    const float NEAREST = 0.011;
    bool behind = max(a.w, b.w) < NEAREST;
    if (a.w < NEAREST) a = mix(a, b, (NEAREST - a.w) / (b.w - a.w));
    if (b.w < NEAREST) b = mix(b, a, (NEAREST - b.w) / (a.w - b.w));
    vec2 run = 0.5 * (b.xy / b.w - a.xy / a.w) / perPixel, corner = quadCorner();
    span = length(run);
    vec2 along = span > 1e-4 ? run / span : vec2(1, 0);
    vec4 end = corner.x < 0.0 ? a : b;
    halfWidth = max(fromAndRadius.w / (pixelSize * end.w), toAndPixels.w);
    vec2 reach = corner * (halfWidth + 0.5);
#ifndef ROUND
    reach.x = 0.0; // ends that overlapped would show in a translucent trail
#endif
    place = reach + vec2(corner.x < 0.0 ? 0.0 : span, 0);
    // Dividing here makes depth linear across the picture, as it is along the true segment.
    vec3 clip = end.xyz / end.w + vec3(2.0 * perPixel * (reach.x * along + reach.y * vec2(-along.y, along.x)), 0);
    gl_Position = behind ? NOWHERE : vec4(clip, 1);
    paint = vec4(toLinear(color.rgb), color.a);
#if defined(ROUND) && !defined(DEPTH_ONLY)
    vec3 axis = normalize(toAndPixels.xyz - fromAndRadius.xyz + 1e-12);
    sideways = normalize(cross(axis, sightTo(fromAndRadius.xyz)) + 1e-12);
    towardEye = cross(axis, sideways);
    metallic = color.a;
#endif
}
#else
out vec4 result;

void main() {
    float off = length(vec2(place.x - clamp(place.x, 0.0, span), place.y));
    float cover = saturate(halfWidth + 0.5 - off);
#if defined(DEPTH_ONLY)
    if (cover < 1.0) discard;
#elif defined(ROUND)
    float across = clamp(place.y / (halfWidth + 0.5), -1.0, 1.0);
    vec3 n = across * sideways + sqrt(1.0 - across * across) * towardEye;
    float glint = square(square(square(square(saturate(dot(n, normalize(sun - forward)))))));
    vec3 light = SUNLIGHT * saturate(dot(n, sun)) + ambient(n);
    light = mix(light, 0.45 * light + 1.3 * glint, metallic) * (1.0 - 0.35 * across * across);
    result = vec4(tone(paint.rgb * light), 1) * cover;
#else
    result = vec4(paint.rgb, 1) * paint.a * cover;
#endif
}
#endif
