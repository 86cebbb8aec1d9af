// Boxes, capsules, lathes and meshes, as triangles.
#include "view.glsl"
#include "studio.glsl"

#ifndef DEPTH_ONLY
VARYING vec3 point, normal, local;
flat VARYING vec4 paint, turn;
flat VARYING vec4 size; // of a box, halved; and whether it is striped
#endif

#ifdef VERTEX
layout(location = 0) in vec4 placeAndStretch; // the stretch parts the two halves of a capsule
layout(location = 1) in vec4 orientation;
layout(location = 2) in vec4 scaleAndStripes;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 vertex;
layout(location = 5) in vec3 vertexNormal;

void main() {
    vec3 own = vertex * scaleAndStripes.xyz + vec3(0, sign(vertex.y) * placeAndStretch.w, 0);
    vec3 p = placeAndStretch.xyz + rotate(orientation, own);
    gl_Position = viewProjection * vec4(p, 1);
#ifndef DEPTH_ONLY
    point = p;
    local = own;
    normal = rotate(orientation, vertexNormal);
    paint = vec4(toLinear(color.rgb), color.a);
    turn = orientation;
    size = scaleAndStripes;
#endif
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
#include "shadow.glsl"
#include "grain.glsl"
#include "surface.glsl"

out vec4 result;

// Sixteen sectors about y, light and dark in turn, which show a round thing turning.
float sectors(vec2 p) {
    vec2 z = p / max(length(p), 1e-20);
    for (int i = 0; i < 3; i++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y);
    return saturate(0.5 + z.y / max(fwidth(z.y), 1e-6));
}

void main() {
    vec3 sight = normalize(sightTo(point)), face = normalize(normal);
    float outward = gl_FrontFacing ? 1.0 : -1.0, pixel = pixelSizeAt(point);
    face *= outward;
    vec3 n = face;
    vec4 color = paint;
#ifdef STRIPES
    float stripe = size.w * sectors(local.xz);
    color = vec4(color.rgb * (1.0 - 0.3 * stripe), color.a + 0.04 * stripe);
#endif

#if defined(GHOST)
    result = vec4(color.rgb, 1) * color.a;
#elif defined(CLEAR)
    result = shadeClear(color.rgb, color.a, n, sight, vec2(1));
#else
    vec2 light = surfaceLight(point, face);
    vec3 grain = local * grainScale;
#ifdef BEVELLED_BOX
    // Rounded edges catch the light, and the corners of a room are dim.
    float thinnest = min(size.x, min(size.y, size.z));
    float bevel = min(max(0.1 / grainScale, 1.5 * pixel), 0.5 * thinnest);
    vec3 toFace = size.xyz - abs(local);
    n = outward * normalize(rotate(turn, sign(local) * max(bevel - toFace, 0.0)) + 1e-3 * bevel * normal);
    vec3 corner = max(1.0 - toFace / thinnest, 0.0);
    light.y *= gl_FrontFacing ? 1.0 : 1.0 - 0.2 * (dot(corner * corner, corner) - 1.0);
    grain = size.x >= max(size.y, size.z) ? grain : size.y > size.z ? grain.yxz : grain.zyx; // along the plank
#else
    grain = grain.yxz;
#endif
    vec3 albedo = grained(color.rgb, grain, grain.xz + grain.y * vec2(0.6, 0.8), 1.5 * pixel * grainScale);
    vec3 lit = shadeSurface(albedo, n, sight, light);
    result = vec4(tone(color.a < 1.0 ? asWall(lit, albedo, face, light) : lit), 1); // alpha marks a container
#endif
}
#endif
