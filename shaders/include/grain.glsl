// The patterns of wood, felt and ice. Points are in grains; blur is the grains in a pixel, and
// fades detail that would shimmer.
uniform sampler2D noiseMap;

// Smooth noise from -0.5 to 0.5, with features one unit across, that repeats every 256.
vec4 noise(vec2 p) { return textureLod(noiseMap, p / 256.0, 0.0) - 0.5; }

// Growth rings about the x axis.
vec3 wood(vec3 color, vec3 p, float blur) {
    vec4 warp = noise(vec2(0.22 * p.x, 0.9 * p.y + 0.7 * p.z));
    float ring = 3.4 * length(p.yz + vec2(1.3, 2.1)) + 0.75 * warp.x + 0.2 * p.x;
    float season = fract(ring); // it darkens slowly through a year, and pales at once
    float late = season * season * saturate((1.0 - season) / (0.08 + 5.0 * blur)) - 0.25;
    float fibre = noise(vec2(1.5 * p.x, 9.0 * ring)).y;
    float dark = 0.42 * late * saturate(1.3 - 8.0 * blur) + 0.26 * fibre * saturate(1.3 - 22.0 * blur);
    dark += 0.3 * noise(vec2(0.05 * p.x, 0.6 * ring)).z * saturate(1.5 - 2.5 * blur); // streaks that show from afar
    return color * (1.0 - dark * vec3(0.85, 1.1, 1.3));
}

vec3 felt(vec3 color, vec2 p, float blur) {
    return color * (1.0 + 0.3 * noise(mat2(36, 15, -15, 36) * p).x * saturate(1.3 - 20.0 * blur));
}

// How frosted ice is, from 0 to 1.
float frost(vec3 p) {
    vec4 cloud = noise(2.2 * p.xy + 1.3 * p.z) + 0.5 * noise(5.0 * p.zy - 3.1 * p.x);
    return saturate(0.55 + 0.55 * cloud.x);
}
