// The nearest spheres shade a sphere, tint it, and show in it. They are given as centre and radius
// in multiples of its own radius, from its centre; a missing one has no radius.
const int NEIGHBOR_COUNT = 12; // as nearby.Count
flat VARYING vec4 neighbors[NEIGHBOR_COUNT];
flat VARYING uvec4 neighborColors[NEIGHBOR_COUNT / 4];
flat VARYING vec3 neighborTint; // the mean of their colours

// Written out, since some drivers keep a loop and index the inputs slowly. A macro must fit on one
// line in GLSL 4.10.
#define EACH_NEIGHBOR(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11)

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

// Returns the neighbour's colour and 1, weighted by how large it looks.
vec4 fetchNeighbor(int i, out vec4 sphere, out uint color) {
    uvec4 n = texelFetch(neighborList, gl_InstanceID * NEIGHBOR_COUNT + i);
    sphere = vec4(halfToFloat(n.x), halfToFloat(n.x >> 16), halfToFloat(n.y), halfToFloat(n.y >> 16));
    color = n.z;
    return vec4(unpackColor(n.z), 1) * square(sphere.w) / max(dot(sphere.xyz, sphere.xyz), 1.0);
}

void fetchNeighbors() {
    vec4 tint = vec4(1e-6);
#define FETCH(i) tint += fetchNeighbor(i, neighbors[i], neighborColors[i / 4][i % 4]);
    EACH_NEIGHBOR(FETCH)
    neighborTint = tint.rgb / tint.a;
}
#else
// A sphere hides cos·r²/d² of the sky at n.
float hiddenBy(vec4 sphere, vec3 n) {
    vec3 to = sphere.xyz - n;
    float r2 = square(sphere.w), near = inversesqrt(max(dot(to, to), r2 + 1e-6));
    return max(dot(n, to), 0.0) * r2 * near * near * near;
}

// The share of the sky at n that neighbours hide. The gain stands for the spheres behind these.
float hiddenByNeighbors(vec3 n) {
    float sum = 0.0;
#define HIDE(i) sum += hiddenBy(neighbors[i], n);
    EACH_NEIGHBOR(HIDE)
    return min(3.0 * sum / (1.0 + 2.1 * sum), 0.97);
}

// Makes a sphere the hit, if the ray from p along r meets it before the nearest so far.
void meet(vec4 sphere, uint itsColor, vec3 p, vec3 r, inout float nearest, inout vec4 hit, inout uint color) {
    vec3 to = sphere.xyz - p;
    float along = dot(to, r);
    bool meets = along > 0.0 && along < nearest && dot(to, to) - along * along < square(sphere.w);
    nearest = meets ? along : nearest;
    hit = meets ? vec4(to, sphere.w) : hit;
    color = meets ? itsColor : color;
}

// What a ray from p along r sees: the nearest neighbour that it meets, over what lies beyond.
vec3 seeNeighbors(vec3 p, vec3 r, float blur, vec3 beyond) {
    vec4 hit = vec4(0, 0, 0, 1e-6);
    uint color = 0u;
    float nearest = 1e9;
#define MEET(i) meet(neighbors[i], neighborColors[i / 4][i % 4], p, r, nearest, hit, color);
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
