// Smooths the edges of a finished picture, by blurring each along its own direction.
#ifdef VERTEX
void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0, 1); }
#else
uniform sampler2D picture;
out vec4 result;

vec4 at(int x, int y) { return texelFetch(picture, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(picture, 0) - 1), 0); }

float contrast(vec4 a, vec4 b) { return dot(abs(a - b), vec4(1)); }

void main() {
    vec4 here = at(0, 0), left = at(-1, 0), right = at(1, 0), below = at(0, -1), above = at(0, 1);
    vec2 slope = vec2(contrast(left, right), contrast(below, above));
    vec2 share = 0.28 * slope.yx / (slope.x + slope.y + 0.05); // none where there is no edge
    result = here + share.x * (left + right - 2.0 * here) + share.y * (below + above - 2.0 * here);
}
#endif
