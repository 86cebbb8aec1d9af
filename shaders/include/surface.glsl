// Shading of planes and solids, whose finish is the macro FINISH.
uniform sampler2D groundShade;

// The share of sun and of sky that spheres leave to the ground at this pixel.
vec2 groundLight() { return textureLod(groundShade, gl_FragCoord.xy * perPixel, 0.0).rg; }

// The share of sun and of sky on a plane or a solid.
vec2 surfaceLight(vec3 p, vec3 n) {
    vec2 light = vec2(1);
    vec3 s = shadowPoint(p, n);
#ifdef SPHERE_SHADOWS
    light.x = softShadow(sphereShadows, s);
#endif
#if defined(GROUND) && (defined(SPHERE_SHADOWS) || defined(ANY_SIDE)) // a solid has sides that are not the ground
    bool onGround = abs(dot(p, groundNormal) - groundLevel) < pixelSizeAt(p) && dot(n, groundNormal) > 0.5;
    vec2 ground = groundLight();
    light = onGround ? ground : light;
#elif defined(GROUND)
    light = groundLight();
#endif
#ifdef SOLID_SHADOWS
    light.x *= softShadow(solidShadows, s);
#endif
    return light;
}

// p is in grains, and face is the two of its coordinates that lie in the surface.
vec3 grained(vec3 color, vec3 p, vec2 face, float blur) {
    if (FINISH == WOOD) return wood(color, p / 1.6, blur / 1.6);
    if (FINISH == FELT) return felt(color, face, blur);
    if (FINISH == ICE) return mix(color, vec3(0.9), 0.6 * frost(p / 4.0));
    return color;
}

vec3 diffuse(vec3 n, vec2 light) {
    return SUNLIGHT * saturate(dot(n, sun)) * light.x * (0.5 + 0.5 * light.y) + ambient(n) * light.y;
}

// A flat mirror of a lamp would be a white sheet, so these surfaces are all a little rough.
vec3 mirrored(vec3 r, float roughness, vec2 light) {
    vec3 around = mix(0.7 * groundGlow, room(r), smoothstep(-0.2, 0.2, r.y));
    return (around + 0.5 * lamps(r, roughness + 0.2, light.x)) * light.y;
}

// Tall lamps on either side, as brushed metal shows them. An upright bar mirrors none of the others.
float streaks(vec3 r) {
    float bearing = dot(r.xz, side.xz) * inversesqrt(dot(r.xz, r.xz) + 0.1);
    return 1.3 * square(saturate(1.0 - square(2.4 * (bearing + 0.62)))) + 0.5 * saturate(1.0 - square(5.0 * (bearing - 0.85)));
}

vec3 shadeSurface(vec3 color, vec3 n, vec3 sight, vec2 light) {
    if (FINISH == GLOW) return 1.3 * color;
    vec3 lit = color * diffuse(n, light);
    if (FINISH == MATTE || FINISH == FELT) return lit;
    vec2 polish = POLISH[FINISH];
    vec3 r = reflect(sight, n), seen = mirrored(r, polish.x, light);
    if (FINISH == METAL) return mix(lit, color * (seen / (1.0 + 0.4 * seen) + streaks(r) * light.y), 0.7);
    return mix(lit, seen, 0.6 * fresnel(polish.y, -dot(sight, n), polish.x));
}

// A wall is lit more evenly than by the sun alone, lest half of a room be drab.
vec3 asWall(vec3 lit, vec3 color, vec3 n, vec2 light) {
    float wall = 1.0 - square(saturate(n.y));
    return mix(lit, color * light.y * (0.88 + 0.1 * light.x), 0.8 * wall);
}

// Glass or water over what is behind it, with premultiplied alpha.
vec4 shadeClear(vec3 color, float opacity, vec3 n, vec3 sight, vec2 light) {
    float facing = abs(dot(sight, n));
    float alpha = 1.0 - pow(1.0 - min(opacity, 0.999), 1.0 / (0.25 + 0.75 * facing)); // thicker at a slant
#ifdef TINT // the share of each colour that a liquid takes from what is behind it
    return vec4((1.0 - sqrt(color)) * min(3.5 * alpha, 0.8), 0);
#endif
    float shine = 0.6 * fresnel(0.04, facing, 0.0);
    vec3 r = reflect(sight, n);
    vec3 glint = tone(shine * (room(r) + 0.35 * lamps(r, 0.1, 1.0)));
    vec3 body = tone(color * mix(diffuse(n, light), vec3(0.8), 0.5)) * alpha;
    float cover = max(shine, max(glint.r, glint.b));
    return vec4(glint + body * (1.0 - cover), alpha + cover * (1.0 - alpha));
}
