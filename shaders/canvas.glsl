// Flat shapes and letters over the picture, in pixels. They blend in sRGB, as text is meant to.
#include "view.glsl"

const int BOX = 0, OUTLINE = 1, WEDGE = 2, GLYPH = 3, QUARTERS = 4; // as in package canvas

VARYING vec2 place;
flat VARYING vec4 form, paint;
flat VARYING vec2 detail;

#ifdef VERTEX
layout(location = 0) in vec4 centerAndAxis;
layout(location = 1) in vec4 halfSizeRadiusKind;
layout(location = 2) in vec2 extra; // a glyph's middle in the atlas; an outline's half width
layout(location = 3) in vec4 color;

void main() {
    form = halfSizeRadiusKind;
    paint = color;
    detail = extra;
    int kind = int(form.w);
    place = quadCorner() * (form.xy + (kind == GLYPH ? 0.0 : 1.0 + extra.x));
    vec2 axis = centerAndAxis.zw, pixel = centerAndAxis.xy + place.x * axis + place.y * vec2(-axis.y, axis.x);
    gl_Position = vec4((2.0 * pixel * perPixel - 1.0) * vec2(1, -1), 0, 1);
}
#else
uniform sampler2D glyphMap;
out vec4 result;

void main() {
    int kind = int(form.w);
    vec2 beyond = abs(place) - form.xy + form.z;
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - form.z;
    if (kind == OUTLINE) distance = abs(distance) - detail.x;
    if (kind == QUARTERS) distance = max(distance, min(abs(place.x), abs(place.y)) * sign(place.x * place.y));
    if (kind == WEDGE) {
        vec2 slope = normalize(vec2(form.y, 2.0 * form.x));
        distance = max(dot(vec2(place.x - form.x, abs(place.y)), slope), -place.x - form.x);
    }
    float ink = texelFetch(glyphMap, clamp(ivec2(detail + place), ivec2(0), textureSize(glyphMap, 0) - 1), 0).r;
    result = vec4(paint.rgb, 1) * paint.a * (kind == GLYPH ? ink : saturate(0.5 - distance));
}
#endif
