// Patterns that show spin. p is a point of the unit sphere in the body's axes, and blur is the
// size of a pixel on it.
uniform sampler2D numberMap; // ten rows of ten numbers

const int BANDED = 0, UNMARKED = 1, SPOTTED = 2; // as in render.Marking; pool balls follow
const vec3 IVORY = vec3(0.80, 0.77, 0.68);

float inside(float distance, float blur) { return saturate(0.5 - distance / blur); }

// A band about y and a dot at each end of x, so that a turn about any axis shows.
float bandAndDots(vec3 p, float blur) {
    return max(inside(abs(0.8 * p.y + 0.6 * p.x) - 0.085, blur), inside(length(p - sign(p.x) * vec3(0.866, 0.2, 0.458)) - 0.2, blur));
}

#ifdef POOL_BALLS
vec3 poolBall(vec3 color, int number, vec3 p, float blur) {
    p.yz = mat2(0.64, 0.768, -0.768, 0.64) * p.yz; // so an unturned ball shows its number from above and in front
    vec3 size = abs(p);
    float offAxis = sqrt(max(1.0 - square(max(size.x, max(size.y, size.z))), 0.0));
    vec3 cue = mix(color, vec3(0.55, 0.015, 0.015), inside(offAxis - 0.105, blur));

    const float DISC = 0.46;
    float white = max(inside(length(p.xy) - DISC, blur), number > 8 ? inside(0.56 - size.y, blur) : 0.0);
    vec2 onDisc = clamp(0.5 + vec2(p.x * sign(p.z), -p.y) / (2.0 * DISC), 0.0, 1.0);
    float cell = float(textureSize(numberMap, 0).x) / 10.0;
    float ink = textureLod(numberMap, (vec2(number % 10, number / 10) + onDisc) / 10.0, min(log2(0.8 * blur * cell), 4.0)).r;
    ink = saturate(0.5 + (ink - 0.5) / clamp(blur * cell, 0.15, 1.0)); // crisp even when magnified
    return number == 0 ? cue : mix(mix(color, IVORY, white), vec3(0.008), ink * step(length(p.xy), DISC));
}
#endif
