layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
// A mesh: the rows of its matrix. A capsule: one end and the radius, then the other end.
layout(location = 2) in vec4 row0;
layout(location = 3) in vec4 row1;
layout(location = 4) in vec4 row2;
layout(location = 5) in vec4 instanceColor;
layout(location = 9) in vec4 instanceFinish;

// The roles in its w. A floor takes contact shadows and casts none, and a bulb lets out the light that is in it.
#define FLOOR 1.0
#define BULB 2.0

uniform mat4 projection;
uniform bool isCapsule;

out vec3 position;
out vec3 normal;
flat out vec3 albedo;
flat out vec4 finish;

void placeCapsule()
{
    vec3 along = row1.xyz - row0.xyz;
    vec3 y = dot(along, along) > 1e-20 ? normalize(along) : vec3(0.0, 1.0, 0.0);
    vec3 x = normalize(cross(y, abs(y.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    // Each half of the unit capsule is a hemisphere about its own end, and the cylinder stretches between them.
    bool upper = vertexPosition.y > 0.0;
    normal = mat3(x, y, cross(x, y)) * (2.0 * vertexPosition - vec3(0.0, upper ? 1.0 : -1.0, 0.0));
    position = (upper ? row1.xyz : row0.xyz) + row0.w * normal;
}

void placeMesh()
{
    position = vec4(vertexPosition, 1.0) * mat3x4(row0, row1, row2);
    normal = placedNormal(vertexNormal, row0.xyz, row1.xyz, row2.xyz);
}

void main()
{
    if (isCapsule)
        placeCapsule();
    else
        placeMesh();
    albedo = instanceColor.rgb;
    finish = vec4(instanceFinish.xyz, instanceFinish.w == FLOOR ? 1.0 : 0.0);
    gl_Position = projection * vec4(position, 1.0);
#ifdef WITHOUT
    if (instanceFinish.w == WITHOUT)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#else
    gl_ClipDistance[0] = overFloor(position);
#endif
}
