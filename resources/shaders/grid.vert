#version 330 core

// A corner of the square from -1 to 1.
in vec3 vertexPosition;

uniform mat4 toClip;
uniform vec3 gridCentre;
uniform float gridReach;
uniform float gridStep;
// Where the centre lies in its major cell, in steps.
uniform vec2 gridPhase;

out vec2 steps;
out vec2 fromCentre;

void main()
{
    fromCentre = vertexPosition.xy;
    steps = gridPhase + fromCentre * (gridReach / gridStep);
    gl_Position = toClip * vec4(gridCentre + vertexPosition * gridReach, 1.0);
}
