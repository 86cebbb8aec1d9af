// The eye, or in a shadow pass the sun. Points are in world axes, measured from the camera's
// target in multiples of its distance.
layout(std140) uniform View {
    mat4 viewProjection;
    vec3 eye;     float perspective; // 1, or 0 for parallel rays
    vec3 forward; float pixelSize;   // at the target
    vec2 perPixel;                   // one over the size of the picture
    float edgeWidth;                 // over which an outline fades, in pixels
    float leastRadius;               // of a sphere, in pixels
};

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }

// The line of sight to p, not of unit length.
vec3 sightTo(vec3 p) { return mix(forward, p - eye, perspective); }

float pixelSizeAt(vec3 p) { return pixelSize * max(dot(sightTo(p), forward), 1e-4); }

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

// A unit vector square to a unit axis.
vec3 squareTo(vec3 axis) {
    return normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
}

vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }

#ifdef VERTEX
// The corners of a strip of two triangles, from -1 to 1.
vec2 quadCorner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }

const vec4 NOWHERE = vec4(0, 0, 2, 1); // a position that is clipped
#endif
