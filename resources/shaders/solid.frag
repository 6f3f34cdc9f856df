#version 330 core

in vec3 normal;
in vec3 toEye;
flat in vec4 surfaceColor;

uniform vec3 toLight;

out vec4 fragment;

void main()
{
    // Both sides are lit. Normals follow the winding, so the back of a triangle has the opposite one.
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    float sky = 0.74 + 0.11 * facing.z;
    // The key light also takes away, so that faces turned from it still differ from each other.
    float key = 0.19 * dot(facing, toLight);
    float fill = 0.08 * abs(dot(facing, normalize(toEye)));
    // A translucent shape is a tint, which full shading would turn grey.
    float light = mix(1.0, sky + key + fill, surfaceColor.a);
    fragment = vec4(surfaceColor.rgb * light, surfaceColor.a);
}
