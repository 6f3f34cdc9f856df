#version 330 core

in vec3 vertexPosition;
in vec3 vertexNormal;

in vec3 position;
in vec4 rotation;
in vec3 scale;
in vec4 color;

uniform mat4 toClip;
uniform vec3 eye;

out vec3 normal;
out vec3 toEye;
flat out vec4 surfaceColor;

vec3 turned(vec3 v)
{
    vec3 twice = 2.0 * cross(rotation.xyz, v);
    return v + rotation.w * twice + cross(rotation.xyz, twice);
}

void main()
{
    vec3 point = position + turned(vertexPosition * scale);
    // Only boxes, cylinders and spheres are scaled, and never in a way that tilts a normal.
    normal = turned(vertexNormal);
    toEye = eye - point;
    surfaceColor = color;
    gl_Position = toClip * vec4(point, 1.0);
}
