// Put before every shader. Positions are relative to the camera's focus, so that floats stay exact far from the origin.
layout(std140) uniform View {
    mat4 toClip;
    vec4 eye;         // A point, or for an orthographic camera a direction (w = 0)
    vec4 cameraRight; // w is 1 while the floor is solid
    vec4 cameraUp;    // w is 1 while the camera is above the ground
    vec4 cameraBack;
    vec4 selectionColor;
    vec2 pictureSize; // Device pixels
    float pixelRatio;
    float span;       // The height of the view at the focus, in metres
    vec3 worldOrigin;
    float contactReach; // These two are as in ContactFit
    vec4 toContact;

    // The surroundings as they are seen, in sRGB
    vec4 zenith;
    vec4 horizon; // w is how many spans away the floor is a quarter seen
    vec4 floorColor;
    // The same as they are reflected, in linear light
    vec4 highLight; // w is the share of them that a matt surface shows
    vec4 levelLight;
    vec4 lowLight;
    vec4 floorLight; // What the floor gets of them

    vec4 shadowTexels;  // Metres; for a light with a position, at a depth of 1 m
    mat4 toShadows[4];  // To each map's texture coordinates and depth
    vec4 lampPlaces[8]; // The way towards it (w = 0) or its position. The first SHADOWS cast shadows
    vec4 lampColors[8]; // w is one over its range squared
    vec4 lampCones[8];  // As in Lamp
};

// The light that reaches a point from a lamp, and the way towards the lamp.
vec3 lampAt(int lamp, vec3 position, out vec3 towards)
{
#if SCENE_LIGHTS == 0
    towards = lampPlaces[0].xyz;
    return lampColors[0].rgb;
#else
    vec3 away = lampPlaces[lamp].xyz - position * lampPlaces[lamp].w;
    towards = away * inversesqrt(max(dot(away, away), 1e-30));
    float beam = clamp(lampCones[lamp].w - dot(towards, lampCones[lamp].xyz), 0.0, 1.0);
    return lampColors[lamp].rgb * (beam * beam * (3.0 - 2.0 * beam) / (1.0 + dot(away, away) * lampColors[lamp].w));
#endif
}

vec3 towardsEye(vec3 position)
{
    return normalize(eye.xyz - position * eye.w);
}

// For gl_ClipDistance, which llvmpipe heeds even while it is disabled. A face that lies on the floor stays.
float overFloor(vec3 position)
{
    return cameraRight.w > 0.0 ? position.y - worldOrigin.y + 0.0005 * span : 1.0;
}

// By the cofactors of a matrix's rows. Unlike its inverse, they exist for a flattened mesh, and follow the winding of a
// mirrored one.
vec3 placedNormal(vec3 normal, vec3 row0, vec3 row1, vec3 row2)
{
    normal = normal * mat3(cross(row1, row2), cross(row2, row0), cross(row0, row1));
    return normal * inversesqrt(max(dot(normal, normal), 1e-36));
}
