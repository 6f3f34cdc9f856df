#version 330 core

// A segment with round ends and a width in pixels. A point is one of no length.

// A corner of the square from -1 to 1.
in vec3 vertexPosition;

in vec3 from;
in vec3 to;
in float widthPx;
in vec4 color;

uniform mat4 toClip;
uniform vec2 viewportPx;
uniform float focalLengthPx;
uniform float pixelRatio;
uniform float nearDepth;

// Along and across the segment, in device pixels from its start.
out vec2 offset;
flat out float span;
flat out float radius;
flat out vec4 strokeColor;

vec4 clipped(vec4 end, vec4 other)
{
    return end.w >= nearDepth ? end : mix(end, other, (nearDepth - end.w) / (other.w - end.w));
}

void main()
{
    vec4 first = toClip * vec4(from, 1.0);
    vec4 last = toClip * vec4(to, 1.0);
    if (max(first.w, last.w) <= nearDepth) {
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
        return;
    }
    vec4 start = clipped(first, last);
    vec4 end = clipped(last, first);
    vec2 toPixels = 0.5 * viewportPx * pixelRatio;
    vec2 run = (end.xy / end.w - start.xy / start.w) * toPixels;
    span = length(run);
    radius = 0.5 * widthPx * pixelRatio;
    strokeColor = color;

    vec2 along = span > 0.001 ? run / span : vec2(1.0, 0.0);
    vec2 margin = vertexPosition.xy * (radius + 0.5);
    bool atEnd = vertexPosition.x > 0.0;
    vec4 corner = atEnd ? end : start;
    offset = margin + vec2(atEnd ? span : 0.0, 0.0);

    // Drawn a few widths nearer than it is, so that a slanting surface does not cut a mark that lies on it.
    float depth = max(nearDepth, corner.w * (1.0 - (2.0 + 1.5 * widthPx) / focalLengthPx));
    vec2 shift = along * margin.x + vec2(-along.y, along.x) * margin.y;
    gl_Position = vec4(corner.xy / corner.w + shift / toPixels, 1.0 - 2.0 * nearDepth / depth, 1.0);
}
