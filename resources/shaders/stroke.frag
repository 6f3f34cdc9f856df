#version 330 core

in vec2 offset;
flat in float span;
flat in float radius;
flat in vec4 strokeColor;

out vec4 fragment;

void main()
{
    float fromAxis = length(vec2(offset.x - clamp(offset.x, 0.0, span), offset.y));
    fragment = vec4(strokeColor.rgb, strokeColor.a * clamp(radius + 0.5 - fromAxis, 0.0, 1.0));
}
