// Spheres, each a flat polygon over its outline whose pixels cast a ray.
//
// The polygon lies in the plane of the outline, which is inside the sphere. So its own depth sorts
// the sphere rightly among all that it does not overlap, and hidden pixels are never shaded.
// TRUE_DEPTH gives that up for spheres that do overlap. DEPTH_ONLY marks the pixels that are
// wholly covered; the pass after it blends the edges, back to front. PLAIN does both crudely.
#include "view.glsl"
#include "studio.glsl"

VARYING vec2 disc; // 1 long on the outline
#if !defined(DEPTH_ONLY) || defined(TRUE_DEPTH)
#define CASTS_RAY
VARYING vec3 within, ray; // the polygon's point in the unit sphere, and the line of sight to it
flat VARYING vec4 ball;   // centre and radius
#endif
#ifndef DEPTH_ONLY
flat VARYING vec3 paint;
#endif
#if !defined(DEPTH_ONLY) && !defined(PLAIN)
#define SHADED
flat VARYING vec4 turn;    // from the world's axes to the body's
flat VARYING vec4 surface; // roughness, reflectance, a pixel in radii, strength of the band
flat VARYING ivec2 kind;   // finish and marking
#endif
#if defined(SHADED) && defined(NEIGHBORS)
#include "neighbors.glsl"
#else
#undef NEIGHBORS
#undef MIRRORS
#endif

#ifdef VERTEX
layout(location = 0) in vec4 centerAndRadius;
layout(location = 1) in vec4 orientation;
layout(location = 2) in vec4 color; // alpha is the strength of the band
layout(location = 3) in vec4 finishAndMarking;

invariant gl_Position;

vec2 corner() {
#ifdef FEW // an octagon wastes fewer pixels on a large sphere
    float angle = 0.785398 * (float(gl_VertexID >> 1) + 0.5);
    return 1.0824 * vec2(cos(angle), sin(angle) * float(1 - 2 * (gl_VertexID & 1)));
#else
    return quadCorner();
#endif
}

void main() {
    vec3 center = centerAndRadius.xyz, sight = sightTo(center);
    float distance = length(sight), pixel = pixelSize * max(dot(sight, forward), 0.2 * distance);
    float radius = max(centerAndRadius.w, leastRadius * pixel);
    float sine = perspective * radius / distance, cosine = sqrt(max(1.0 - sine * sine, 1e-9));
    vec3 axis = sight / distance, across = squareTo(axis);
    disc = corner() * (1.0 + 0.7 * edgeWidth * pixel / radius);
    vec3 unit = cosine * (disc.x * across + disc.y * cross(across, axis)) - sine * axis;
    vec3 point = center + radius * unit;
    gl_Position = sine < 1.0 ? viewProjection * vec4(point, 1) : NOWHERE;
#ifdef CASTS_RAY
    within = unit;
    ray = sightTo(point);
    ball = vec4(center, radius);
#endif
#ifndef DEPTH_ONLY
    paint = toLinear(color.rgb);
#endif
#ifdef SHADED
    turn = normalize(vec4(-orientation.xyz, orientation.w));
    kind = ivec2(finishAndMarking.xy);
    surface = vec4(POLISH[kind.x], pixel / radius, color.a * smoothstep(2.5, 7.0, radius / pixel));
#endif
#ifdef NEIGHBORS
    fetchNeighbors();
#endif
}
#else
out vec4 result;

#ifdef SHADED
#include "shadow.glsl"
#include "grain.glsl"
#include "marking.glsl"

float heightOf(vec3 n) { return (dot(ball.xyz, groundNormal) - groundLevel) / ball.w + dot(n, groundNormal); }

// The studio along r from the point n of the sphere, with the sphere's own shadow on the ground.
vec3 surroundings(vec3 n, vec3 r, float blur, float sunlit) {
    float down = -dot(r, groundNormal);
    vec3 spot = n + r * max(heightOf(n), 0.0) / max(down, 0.01);
    float reach2 = dot(spot, spot), alongSun = dot(spot, sun);
    float shade = (1.0 - 0.55 * saturate(2.0 - 1.1 * (reach2 - alongSun * alongSun))) * saturate(1.0 - 0.9 / reach2);
    vec3 ground = groundGlow * mix(0.75, shade, hasGround) * (0.3 + 0.7 * saturate(2.2 * down));
    return mix(room(r) + lamps(r, blur, sunlit), ground, smoothstep(-blur - 0.01, blur + 0.05, down));
}

vec3 seen(vec3 n, vec3 r, float blur, float sunlit) {
#ifdef MIRRORS
    return seeNeighbors(n, r, blur, surroundings(n, r, blur, sunlit));
#else
    return surroundings(n, r, blur, sunlit);
#endif
}

// The sphere's colour at n; band gets how much of the spin marking covers it.
vec3 albedo(vec3 n, float blur, out float band) {
    vec3 color = paint, p = rotate(turn, n);
#ifdef ANY_WOOD
    color = kind.x == WOOD ? wood(color, p.yxz, blur) : color;
#endif
#ifdef ANY_FELT
    color = kind.x == FELT ? felt(color, 0.6 * p.xy + 0.4 * p.zz, blur) : color;
#endif
    band = 0.0;
#ifdef BANDS
    band = bandAndDots(p, blur) * surface.w;
    bool pale = dot(paint, vec3(0.3, 0.6, 0.1)) > 0.42;
    color = mix(color, pale ? 0.22 * color * color : mix(color, IVORY, 0.85), band);
#endif
#ifdef POOL_BALLS
    vec3 pool = poolBall(color, max(kind.y - SPOTTED, 0), p, blur);
    color = kind.y >= SPOTTED ? pool : color;
#endif
    return color;
}

#ifdef ANY_GLASS
// A glass ball is a lens: the ray bends on the way in and out, and shows the studio upside down.
vec3 throughGlass(vec3 n, vec3 sight, float blur, vec3 frosted) {
    vec3 inward = refract(sight, n, 1.0 / 1.5);
    float chord = -2.0 * dot(n, inward);
    vec3 exit = n + chord * inward;
    vec3 outward = refract(inward, -exit, 1.499);
    vec3 tint = pow(mix(paint, vec3(1), 0.08), vec3(0.3 * chord));
    vec3 clear = seen(exit, outward, blur + 0.01, 0.25) * (0.12 + 0.88 * smoothstep(1.5, 1.64, chord));
    float focus = square(square(saturate(-dot(exit, sun)))); // sunlight gathers on the far side
    clear = tint * (1.15 * clear + 0.04 + 1.2 * square(focus) * SUNLIGHT);
    return kind.x == ICE ? mix(clear, frosted, frost(rotate(turn, n))) : clear;
}
#endif

float sunAt(vec3 n) {
    vec3 s = shadowPoint(ball.xyz + ball.w * n, n);
#ifdef FEW
    float lit = softShadow(sphereShadows, s);
#else
    float lit = hardShadow(sphereShadows, s);
#endif
#ifdef SOLID_SHADOWS
    lit *= hardShadow(solidShadows, s);
#endif
    return lit;
}

vec3 shade(vec3 n, vec3 sight) {
    float facing = -dot(n, sight), blur = surface.z / max(facing, 0.25), band;
    vec3 color = albedo(n, blur, band);
    float sunlit = sunAt(n);

    // The ground close under a ball is in its shadow, and sends back little light.
    float open = 1.0 - hasGround * 0.75 * saturate(0.35 - 0.65 * dot(n, groundNormal)) / (1.0 + square(heightOf(n)));
    vec3 light = ambient(n) * open;
#ifdef NEIGHBORS
    float hidden = hiddenByNeighbors(n);
    light = mix(light, 0.3 * neighborTint * (1.05 - hidden), hidden);
    open *= 1.0 - hidden;
#endif
    vec3 body = color * (light + SUNLIGHT * saturate(dot(n, sun)) * sunlit);
#ifdef ANY_GLASS
    vec3 glass = throughGlass(n, sight, blur + surface.x, body);
    body = kind.x == GLASS || kind.x == ICE ? mix(glass, body, 0.4 * band) : body;
#endif

    vec3 mirror = seen(n, reflect(sight, n), surface.x + blur, sunlit);
#ifndef MIRRORS
    mirror *= 0.1 + 0.9 * open;
#endif
    float shine = fresnel(surface.y, max(facing, sqrt(2.0 * surface.z)), surface.x); // as averaged over a pixel of the rim
    vec3 metal = mix(paint, vec3(1), fresnel(0.0, facing, 0.0)) * mirror;
    vec3 lit = kind.x == METAL ? mix(metal, body + 0.25 * band * paint, 0.02 + 0.4 * band) : mix(body, mirror, shine);
    return kind.x == GLOW ? paint * (0.9 + 1.6 * facing) + 0.7 * square(facing * facing) : lit;
}
#endif

void main() {
    float off = length(disc);
#ifdef PLAIN
    float cover = step(off, 1.0);
#else
    float pixel = edgeWidth * length(vec2(dot(disc, dFdx(disc)), dot(disc, dFdy(disc)))) / max(off, 1e-6);
    float cover = saturate(0.5 + (1.0 - off) / max(pixel, 1e-6));
#endif
#ifdef DEPTH_ONLY
    if (cover < 1.0) discard;
#elif defined(PLAIN) || defined(TRUE_DEPTH)
    if (cover <= 0.0) discard;
#endif

#ifdef CASTS_RAY
    vec3 sight = normalize(ray);
    float along = dot(within, sight);
    vec3 n = normalize(within - sight * (along + sqrt(max(along * along + 1.0 - dot(within, within), 0.0))));
#endif
#ifdef TRUE_DEPTH
    vec4 clip = viewProjection * vec4(ball.xyz + ball.w * n, 1);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
#ifdef DEPTH_ONLY
    gl_FragDepth += 1e-6; // two programs need not round alike
#endif
#endif

#if defined(PLAIN) && !defined(DEPTH_ONLY)
    result = vec4(paint * plainLight(dot(n, sun)), 1);
#elif defined(SHADED)
    result = vec4(tone(shade(n, sight)), 1) * cover;
#endif
}
#endif
