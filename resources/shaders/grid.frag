#version 330 core

in vec2 steps;
in vec2 fromCentre;

uniform vec4 canvasColor;
uniform vec4 minorColor;
uniform vec4 majorColor;
uniform float pixelRatio;

out vec4 fragment;

// How much of this pixel the lines at whole numbers cover. They fade before they crowd into a pattern.
float coverage(vec2 cells)
{
    vec2 cellPx = 1.0 / (fwidth(cells) * pixelRatio);
    vec2 fromLinePx = abs(fract(cells - 0.5) - 0.5) * cellPx;
    vec2 lines = clamp(0.5 + (0.6 - fromLinePx) * pixelRatio, 0.0, 1.0);
    return max(lines.x, lines.y) * smoothstep(2.0, 10.0, min(cellPx.x, cellPx.y));
}

void main()
{
    float fade = 1.0 - smoothstep(0.1, 1.0, dot(fromCentre, fromCentre));
    vec4 minor = mix(canvasColor, minorColor, fade * coverage(steps));
    fragment = mix(minor, majorColor, fade * coverage(0.1 * steps));
}
