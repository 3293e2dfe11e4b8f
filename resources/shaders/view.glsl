// Put before every shader. Positions are relative to the camera's focus, so that floats stay exact far from the origin.
layout(std140) uniform View {
    mat4 toClip;
    mat4 toShadow;    // To the shadow map's texture coordinates and depth
    vec4 eye;         // A point, or for an orthographic camera a direction (w = 0)
    vec4 cameraRight;
    vec4 cameraUp;    // w is 1 while the camera is above the ground
    vec4 cameraBack;
    vec4 selectionColor;
    vec2 pictureSize; // Device pixels
    float pixelRatio;
    float span;       // The height of the view at the focus, in metres
    vec3 worldOrigin;
    float shadowTexel; // Metres; for a point light, at a depth of 1 m
    vec4 lampPlaces[8]; // The way towards it (w = 0) or its position. The first may cast shadows
    vec4 lampColors[8]; // w is one over its range squared
};

// The light that reaches a point from a lamp, and the way towards the lamp.
vec3 lampAt(int lamp, vec3 position, out vec3 towards)
{
    vec3 away = lampPlaces[lamp].xyz - position * lampPlaces[lamp].w;
    towards = away * inversesqrt(max(dot(away, away), 1e-30));
    return lampColors[lamp].rgb / (1.0 + dot(away, away) * lampColors[lamp].w);
}

vec3 towardsEye(vec3 position)
{
    return normalize(eye.xyz - position * eye.w);
}

// By the cofactors of a matrix's rows. Unlike its inverse, they exist for a flattened mesh, and follow the winding of a
// mirrored one.
vec3 placedNormal(vec3 normal, vec3 row0, vec3 row1, vec3 row2)
{
    normal = normal * mat3(cross(row1, row2), cross(row2, row0), cross(row0, row1));
    return normal * inversesqrt(max(dot(normal, normal), 1e-36));
}
