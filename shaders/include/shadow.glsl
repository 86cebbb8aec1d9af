// How much of the sun reaches a point. Spheres and solids have a map each, because the ground
// takes the shadows of spheres from softer discs; see ground.glsl.
uniform sampler2DShadow sphereShadows, solidShadows;

vec3 shadowPoint(vec3 p, vec3 n) {
    vec3 s = (toShadow * vec4(p + shadowTexel * (1.5 * n + sun), 1)).xyz;
    return vec3(s.xy, min(s.z, 1.0));
}

// Shadows fade out before the edge of the map.
float withinMap(vec3 s, float lit) {
    vec2 off = abs(s.xy - 0.5);
    return mix(lit, 1.0, saturate(10.0 * max(off.x, off.y) - 4.0));
}

float hardShadow(sampler2DShadow map, vec3 s) { return withinMap(s, textureLod(map, s, 0.0)); }

// Four bilinear taps, placed and weighted to make a tent three texels wide, which shows no steps.
float softShadow(sampler2DShadow map, vec3 s) {
#ifdef MOVING_SUN // sub-frames do the softening, or in a crowd the steps do not show
    return hardShadow(map, s);
#else
    float size = float(textureSize(map, 0).x);
    vec2 at = s.xy * size + 0.5, f = fract(at), base = at - f - 0.5;
    vec2 w0 = 3.0 - 2.0 * f, w1 = 1.0 + 2.0 * f;
    vec2 a = (base + (2.0 - f) / w0 - 1.0) / size, b = (base + f / w1 + 1.0) / size;
    float lit = w0.y * (w0.x * textureLod(map, vec3(a, s.z), 0.0) + w1.x * textureLod(map, vec3(b.x, a.y, s.z), 0.0))
              + w1.y * (w0.x * textureLod(map, vec3(a.x, b.y, s.z), 0.0) + w1.x * textureLod(map, vec3(b, s.z), 0.0));
    return withinMap(s, lit / 16.0);
#endif
}
