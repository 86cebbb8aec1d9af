// Patterns on solids. p is a point in the solid's axes, size is half its sides, and pixel is a length.

float within(float distance, float pixel) { return saturate(0.5 - distance / pixel); }

// Sixteen sectors about y, light and dark in turn, which show a round thing turning.
float sectors(vec2 p) {
    vec2 z = p / max(length(p), 1e-20);
    for (int i = 0; i < 3; i++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y);
    return saturate(0.5 + z.y / max(fwidth(z.y), 1e-6));
}

// One spoke on each end, which runs on along the side. It fades where it would be too thin to see.
float stripe(vec3 p, float radius, float pixel) {
    float width = 0.09 * radius;
    return within(length(vec2(min(p.x, 0.0), p.z)) - width, pixel) * smoothstep(0.2, 0.6, width / pixel);
}

// A die's pips. Opposite faces add up to seven, with 1 towards +y, 2 towards +x and 3 towards -z.
float pips(vec3 p, vec3 size, float pixel) {
    vec3 q = p / size, far = abs(q);
    bool onY = far.y >= max(far.x, far.z), onX = !onY && far.x >= far.z;
    int count = onY ? (q.y > 0.0 ? 1 : 6) : onX ? (q.x > 0.0 ? 2 : 5) : (q.z < 0.0 ? 3 : 4);
    vec2 at = (onY ? q.xz : onX ? q.yz : q.xy) / 0.52;
    float nearest = (count & 1) == 1 ? length(at) : 9.0;
    nearest = min(nearest, count > 1 ? length(at - sign(at.x + at.y)) : 9.0);
    nearest = min(nearest, count > 3 ? length(abs(at) - 1.0) : 9.0);
    nearest = min(nearest, count == 6 ? length(vec2(abs(at.x) - 1.0, at.y)) : 9.0);
    return within((nearest - 0.36) * 0.52 * min(size.x, min(size.y, size.z)), pixel);
}
