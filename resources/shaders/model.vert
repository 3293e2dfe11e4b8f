layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 row0;
layout(location = 3) in vec4 row1;
layout(location = 4) in vec4 row2;
layout(location = 6) in vec2 vertexCoordinates0;
layout(location = 7) in vec2 vertexCoordinates1;
layout(location = 8) in vec4 vertexColor;

uniform mat4 projection;

out vec3 position;
out vec3 normal;
out vec4 coordinates;
out vec4 tint;

void main()
{
    position = vec4(vertexPosition, 1.0) * mat3x4(row0, row1, row2);
    normal = placedNormal(vertexNormal, row0.xyz, row1.xyz, row2.xyz);
    coordinates = vec4(vertexCoordinates0, vertexCoordinates1);
    tint = vertexColor;
    gl_Position = projection * vec4(position, 1.0);
    gl_ClipDistance[0] = overFloor(position);
}
