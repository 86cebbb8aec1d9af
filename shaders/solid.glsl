// Solids of every FORM, as triangles. POSITIONS draws where each pixel's solid is, for contact.glsl.
#include "view.glsl"
#include "studio.glsl"
#include "form.glsl"

#ifndef DEPTH_ONLY
VARYING vec3 point, normal;
#endif
#if !defined(DEPTH_ONLY) && !defined(POSITIONS)
#define SHADED
VARYING vec3 local;
flat VARYING vec4 paint, turn;
flat VARYING vec4 size;  // half its sides, and the share of a tube's radius that is bored out
flat VARYING vec4 marks; // the strengths of sectors, a stripe and pips; its cut of the timber
#endif

#ifdef VERTEX
layout(location = 0) in vec4 placeAndStretch; // the stretch parts the two halves of a capsule
layout(location = 1) in vec4 orientation;
layout(location = 2) in vec4 scaleAndHole;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 markings;
layout(location = 5) in vec3 vertex;
layout(location = 6) in vec3 vertexNormal;

void main() {
    vec3 own = vertex * scaleAndHole.xyz;
    if (FORM == CAPSULE) own.y += sign(vertex.y) * placeAndStretch.w;
    if (FORM == CYLINDER) own.xz *= dot(vertex.xz, vertex.xz) < 0.5 ? 2.0 * scaleAndHole.w : 1.0; // the model's bore is half its radius
    vec3 p = placeAndStretch.xyz + rotate(orientation, own);
    gl_Position = viewProjection * vec4(p, 1);
#ifndef DEPTH_ONLY
    point = p;
    normal = rotate(orientation, FORM == CONE ? normalize(vertexNormal * scaleAndHole.yxy) : vertexNormal);
#endif
#ifdef SHADED
    local = own;
    paint = vec4(toLinear(color.rgb), color.a);
    turn = orientation;
    size = scaleAndHole;
    marks = markings;
#endif
}
#elif defined(DEPTH_ONLY)
void main() {}
#elif defined(POSITIONS)
out vec4 result;

void main() {
    vec3 n = floor(63.5 + (gl_FrontFacing ? 63.0 : -63.0) * normalize(normal)); // seven bits each, which a float holds exactly
    result = vec4(point, dot(n, vec3(1, 128, 16384)));
}
#else
#include "shadow.glsl"
#include "grain.glsl"
#define ANY_SIDE
#include "surface.glsl"
#include "solid_marks.glsl"

uniform sampler2D contactShade;

out vec4 result;

// The outward normal as if the edges were rounded, so that they catch the light.
vec3 bevelled(float pixel) {
    float thinnest = min(size.x * (1.0 - size.w) / (size.w > 0.0 ? 2.0 : 1.0), min(size.y, size.z));
    float bevel = min(max(0.1 / grainScale, 1.5 * pixel), 0.5 * thinnest), radius = length(local.xz);
    vec3 lean, away = vec3(local.x, 0, local.z) / max(radius, 1e-20);
    if (FORM == BOX) {
        lean = sign(local) * max(bevel - size.xyz + abs(local), 0.0);
    } else if (FORM == CYLINDER) {
        float bore = size.w > 0.0 ? max(bevel - radius + size.w * size.x, 0.0) : 0.0;
        lean = away * (max(bevel - size.x + radius, 0.0) - bore) + vec3(0, sign(local.y) * max(bevel - size.y + abs(local.y), 0.0), 0);
    } else if (FORM == CONE) {
        vec2 slant = normalize(vec2(2.0 * size.y, size.x));
        float toSide = dot(slant, vec2(size.x - radius, -size.y - local.y));
        lean = (away * slant.x + vec3(0, slant.y, 0)) * max(bevel - toSide, 0.0) - vec3(0, max(bevel - size.y - local.y, 0.0), 0);
    } else {
        return normalize(normal);
    }
    return normalize(rotate(turn, lean) + 1e-3 * bevel * normal);
}

// The point in grains, with x along the timber: a plank's length, or else the axis.
vec3 inTimber() {
    vec3 p = local * grainScale;
    p = FORM != BOX || size.y > max(size.x, size.z) ? p.yxz : size.x >= size.z ? p : p.zyx;
    return p + 4.0 * fract(marks.w * vec3(255.0 * 0.618, 255.0 * 0.755, 255.0 * 0.570)) * vec3(20, 1, -1);
}

void main() {
    vec3 sight = normalize(sightTo(point)), face = normalize(normal);
    float outward = gl_FrontFacing ? 1.0 : -1.0, pixel = pixelSizeAt(point);
    face *= outward;
    vec4 color = paint;
    float ink = 0.0;
#ifdef STRIPES
    float sector = marks.x * sectors(local.xz), blur = pixel / max(-dot(face, sight), 0.3);
    color = vec4(color.rgb * (1.0 - 0.3 * sector), color.a + 0.04 * sector);
    ink = FORM == BOX ? marks.z * pips(local, size.xyz, blur) : marks.y * stripe(local, size.x, blur);
#endif
    bool pale = dot(paint.rgb, vec3(0.3, 0.6, 0.1)) > 0.42;
    vec3 inkColor = pale ? (FORM == BOX ? 0.02 : 0.22) * paint.rgb * paint.rgb : mix(paint.rgb, vec3(0.80, 0.77, 0.68), 0.85);

#if defined(GHOST)
    result = vec4(color.rgb, 1) * color.a;
#elif defined(CLEAR)
    result = shadeClear(mix(color.rgb, inkColor, ink), mix(color.a, 0.6, ink), face, sight, vec2(1));
#else
    vec2 light = surfaceLight(point, face);
    vec3 n = outward * bevelled(pixel), grain = inTimber();
#ifdef CONTACT
    // The ground has its own shade. It takes the sky from what stands low on it.
    float height = abs(dot(point, groundNormal) - groundLevel), upright = saturate(1.0 - dot(face, groundNormal));
    float open = textureLod(contactShade, gl_FragCoord.xy * perPixel, 0.0).r;
    open *= 1.0 - 0.3 * hasGround * upright / (1.0 + 3.0 * grainScale * height);
    light.y *= height < pixel && upright < 0.5 ? 1.0 : 0.12 + 0.88 * open;
#endif
    if (FORM == BOX) { // the corners of a room are dim
        vec3 corner = max(1.0 - (size.xyz - abs(local)) / min(size.x, min(size.y, size.z)), 0.0);
        light.y *= gl_FrontFacing ? 1.0 : 1.0 - 0.2 * (dot(corner * corner, corner) - 1.0);
    }
    if (FORM == CYLINDER) { // and so is the bore of a tube, the more the deeper
        float depth = max(size.y - abs(local.y), 0.0) / max(size.w * size.x, 1e-20);
        light.y *= size.w > 0.0 && length(local.xz) < 0.5 * (1.0 + size.w) * size.x ? 0.25 + 0.75 / (1.0 + depth) : 1.0;
    }
    vec3 albedo = mix(grained(color.rgb, grain, grain.xz + grain.y * vec2(0.6, 0.8), 1.5 * pixel * grainScale), inkColor, ink);
    vec3 lit = shadeSurface(albedo, n, sight, light);
    result = vec4(tone(color.a < 1.0 ? asWall(lit, albedo, face, light) : lit), 1); // alpha marks a container
#endif
}
#endif
