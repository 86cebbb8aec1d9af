// The lights and the ground. Colours are linear.
layout(std140) uniform Studio {
    mat4 toShadow;                        // to the shadow maps' coordinates
    vec3 sun;          float sunSpread;   // towards it; the tangent of the angle that softens shadows
    vec3 groundNormal; float groundLevel; // along the normal
    vec3 groundGlow;   float shadowTexel; // the lit ground's colour; a length in the world
    vec3 background;   float walls;       // how bright the room is in a mirror
    vec3 side;         float grainScale;  // to the right as the lights stand; grains in a unit length
    vec3 gridColor;    float hasGround;
};

const vec3 SUNLIGHT = 1.08 * vec3(1.0, 0.955, 0.89);
const vec3 SKYLIGHT = 0.44 * vec3(0.88, 0.95, 1.08);

// As in render.Finish.
const int GLOSS = 0, MATTE = 1, METAL = 2, RUBBER = 3, WOOD = 4, GLASS = 5, ICE = 6, FELT = 7, GLOW = 8;

// Roughness, and the share of light that is mirrored head on.
const vec2 POLISH[9] = vec2[](vec2(0.02, 0.045), vec2(0.9, 0.012), vec2(0.025, 1.0), vec2(0.42, 0.04),
    vec2(0.16, 0.04), vec2(0.01, 0.06), vec2(0.13, 0.05), vec2(1.0, 0.0), vec2(1.0, 0.0));

// Light from the sky above and the ground below, on a surface in the open.
vec3 ambient(vec3 n) { return mix(0.55 * groundGlow + 0.04, SKYLIGHT, 0.5 + 0.5 * n.y); }

// All the light at the lowest quality, by the cosine of the angle to the sun.
vec3 plainLight(float toSun) { return 0.6 * SUNLIGHT * saturate(toSun) + SKYLIGHT * (0.65 + 0.4 * toSun); }

// A rectangular lamp in direction at, seen along r. Blur spreads its light and keeps the total.
float softBox(vec3 r, vec3 at, vec3 across, vec2 size, float blur) {
    vec2 off = abs(vec2(dot(r, across), dot(r, cross(at, across)))) / max(dot(r, at), 1e-3);
    vec2 core = max(size, blur), lit = clamp(0.5 + (core - off) * (0.5 / blur), 0.0, 1.0);
    lit *= lit * (3.0 - 2.0 * lit) * size;
    return lit.x * lit.y / (core.x * core.y);
}

// The lamps as a mirror shows them: a key about the sun's mean place, a strip, and a roof light.
vec3 lamps(vec3 r, float blur, float sunlit) {
    r.xz = vec2(dot(r.xz, side.xz), r.z * side.x - r.x * side.z); // into the lamps' own axes
    float key = softBox(r, vec3(-0.56, 0.76, 0.33), vec3(0.508, 0, 0.862), vec2(0.22, 0.25), blur + 0.025);
    float strip = softBox(r, vec3(0.8, 0.48, -0.36), vec3(0.41, 0, 0.912), vec2(0.16, 0.46), blur + 0.03);
    float roof = softBox(r, vec3(0, 1, 0), vec3(1, 0, 0), vec2(0.8, 0.7), blur + 0.42);
    return 21.0 * key * sunlit * vec3(1.0, 0.97, 0.92) + 3.5 * strip * vec3(0.9, 0.95, 1.08) + roof;
}

// The walls and ceiling.
vec3 room(vec3 r) {
    float height = saturate(r.y);
    return vec3(0.97, 0.99, 1.03) * (walls * (0.12 + 0.88 * height) + 0.3 * height * height);
}

float fresnel(float headOn, float facing, float roughness) {
    float graze = 1.0 - saturate(facing);
    return headOn + (1.0 - headOn) * square(square(graze)) * graze * square(1.0 - roughness) * 0.8;
}

// Khronos's PBR Neutral curve with half its toe: colours stay true, and highlights go to white.
vec3 tone(vec3 c) {
    const float KNEE = 0.76, ROOM = 1.0 - KNEE;
    float low = min(min(c.r, min(c.g, c.b)), 0.08);
    c -= 0.5 * (low - 6.25 * low * low);
    float peak = max(max(c.r, max(c.g, c.b)), KNEE);
    float held = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    return mix(vec3(held), c * (held / peak), 1.0 / (0.15 * (peak - held) + 1.0));
}
