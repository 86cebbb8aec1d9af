// The nearest spheres shade a sphere, tint it, and show in it. They are given as centre and radius
// in multiples of its own radius, from its centre; a missing one has no radius.
const int NEIGHBOR_COUNT = 12; // as nearby.Count
flat VARYING vec4 neighbors[NEIGHBOR_COUNT];
flat VARYING uvec4 neighborColors[NEIGHBOR_COUNT / 4];
flat VARYING vec3 neighborTint; // the mean of their colours

// Squaring is near enough to sRGB for a reflection.
vec3 unpackColor(uint bits) {
    vec3 c = vec3(ivec3(uvec3(bits, bits >> 8, bits >> 16) & 255u)) / 255.0;
    return c * c;
}

#ifdef VERTEX
uniform usamplerBuffer neighborList; // for each sphere and each neighbour: centre and radius as halves, colour

float halfToFloat(uint bits) {
    return uintBitsToFloat((bits & 0x8000u) << 16 | (bits & 0x7fffu) << 13) * 5.192297e33; // 2^112
}

void fetchNeighbors() {
    vec4 tint = vec4(1e-6);
#define FETCH(i) { \
        uvec4 n = texelFetch(neighborList, gl_InstanceID * NEIGHBOR_COUNT + i); \
        vec4 sphere = vec4(halfToFloat(n.x), halfToFloat(n.x >> 16), halfToFloat(n.y), halfToFloat(n.y >> 16)); \
        neighbors[i] = sphere; \
        neighborColors[i / 4][i % 4] = n.z; \
        tint += vec4(unpackColor(n.z), 1) * square(sphere.w) / max(dot(sphere.xyz, sphere.xyz), 1.0); }
    FETCH(0) FETCH(1) FETCH(2) FETCH(3) FETCH(4) FETCH(5) FETCH(6) FETCH(7) FETCH(8) FETCH(9) FETCH(10) FETCH(11)
    neighborTint = tint.rgb / tint.a;
}
#else
// Written out, since some drivers keep a loop and index the inputs slowly.
#define EACH_NEIGHBOR(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11)

// The share of the sky at n that neighbours hide. A sphere hides cos·r²/d² of it; the gain stands
// for the spheres behind these.
float hiddenByNeighbors(vec3 n) {
    float sum = 0.0;
#define HIDE(i) { \
        vec3 to = neighbors[i].xyz - n; \
        float r2 = square(neighbors[i].w), near = inversesqrt(max(dot(to, to), r2 + 1e-6)); \
        sum += max(dot(n, to), 0.0) * r2 * near * near * near; }
    EACH_NEIGHBOR(HIDE)
    return min(3.0 * sum / (1.0 + 2.1 * sum), 0.97);
}

// What a ray from p along r sees: the nearest neighbour that it meets, over what lies beyond.
vec3 seeNeighbors(vec3 p, vec3 r, float blur, vec3 beyond) {
    vec4 hit = vec4(0, 0, 0, 1e-6);
    uint color = 0u;
    float nearest = 1e9;
#define MEET(i) { \
        vec3 to = neighbors[i].xyz - p; \
        float along = dot(to, r); \
        bool meets = along > 0.0 && along < nearest && dot(to, to) - along * along < square(neighbors[i].w); \
        nearest = meets ? along : nearest; \
        hit = meets ? vec4(to, neighbors[i].w) : hit; \
        color = meets ? neighborColors[i / 4][i % 4] : color; }
    EACH_NEIGHBOR(MEET)
    float along = dot(hit.xyz, r);
    vec3 off = (along * r - hit.xyz) / hit.w;
    float off2 = min(dot(off, off), 1.0);
    vec3 n = off - r * sqrt(1.0 - off2);
    float rise = r.y - 2.0 * dot(r, n) * n.y; // of the ray once a metal neighbour has mirrored it
    vec3 mirror = mix(0.6 * groundGlow, vec3(0.3 * walls + square(saturate(rise))), saturate(0.5 + 5.0 * rise));
    vec3 lit = unpackColor(color) * (color >> 24 != 0u ? mirror : 0.8 * (SUNLIGHT * saturate(dot(n, sun)) + ambient(n)));
    float cover = nearest < 1e9 ? saturate((1.0 - off2) * hit.w / (2.0 * blur * along + 1e-6)) : 0.0;
    return mix(beyond, lit, cover);
}
#endif
