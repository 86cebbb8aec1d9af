// Copies a picture in linear light. With ENCODE it writes sRGB itself, multiplied by alpha
// afterwards, which is what Go's image.RGBA holds.
#ifdef VERTEX
void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0, 1); }
#else
uniform sampler2D picture;
uniform vec4 weight;
out vec4 result;

void main() {
    result = texelFetch(picture, ivec2(gl_FragCoord.xy), 0) * weight;
#ifdef ENCODE
    vec3 c = clamp(result.rgb / max(result.a, 1e-6), 0.0, 1.0);
    result.rgb = result.a * mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
#endif
}
#endif
