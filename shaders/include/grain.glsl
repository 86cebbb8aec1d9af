// The patterns of wood, felt and ice. Points are in grains; blur is the grains in a pixel, and
// fades detail that would shimmer.

// Noise from -0.5 to 0.5, with features one unit across, that repeats every 256. A software
// renderer works this out several times faster than it reads a texture.
float noise(vec2 p) {
    vec2 cell = floor(p), within = p - cell;
    uvec4 ends = uvec4(ivec4(cell, cell + 1.0) & 255) * uvec4(374761393u, 668265263u, 374761393u, 668265263u);
    uvec4 hash = ends.xzxz + ends.yyww;
    vec4 corners = vec4(ivec4((hash ^ hash >> 13) * 1274126177u));
    vec2 rows = mix(corners.xz, corners.yw, within.x);
    return mix(rows.x, rows.y, within.y) / 4294967296.0;
}

// Growth rings about the x axis.
vec3 wood(vec3 color, vec3 p, float blur) {
    float warp = noise(vec2(0.22 * p.x, 0.9 * p.y + 0.7 * p.z));
    float ring = 3.4 * length(p.yz + vec2(1.3, 2.1)) + 0.75 * warp + 0.2 * p.x;
    float season = fract(ring); // it darkens slowly through a year, and pales at once
    float late = season * season * saturate((1.0 - season) / (0.08 + 5.0 * blur)) - 0.25;
    float fibre = noise(vec2(1.5 * p.x, 9.0 * ring));
    float dark = 0.42 * late * saturate(1.3 - 8.0 * blur) + 0.26 * fibre * saturate(1.3 - 22.0 * blur);
    dark += 0.3 * noise(vec2(0.05 * p.x, 0.6 * ring)) * saturate(1.5 - 2.5 * blur); // streaks that show from afar
    return color * (1.0 - dark * vec3(0.85, 1.1, 1.3));
}

vec3 felt(vec3 color, vec2 p, float blur) {
    return color * (1.0 + 0.3 * noise(mat2(36, 15, -15, 36) * p) * saturate(1.3 - 20.0 * blur));
}

// How frosted ice is, from 0 to 1.
float frost(vec3 p) {
    float cloud = noise(2.2 * p.xy + 1.3 * p.z) + 0.5 * noise(5.0 * p.zy - 3.1 * p.x);
    return saturate(0.55 + 0.55 * cloud);
}
