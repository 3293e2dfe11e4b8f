// Put before every shader. Positions are relative to the camera's focus, so that floats stay exact far from the origin.
layout(std140) uniform View {
    mat4 toClip;
    mat4 toShadow;    // To the shadow map's texture coordinates and depth
    vec4 eye;         // A point, or for an orthographic camera a direction (w = 0)
    vec4 cameraRight;
    vec4 cameraUp;    // w is 1 while the camera is above the ground
    vec4 cameraBack;
    vec4 keyLight;    // Towards the light
    vec4 selectionColor;
    vec2 pictureSize; // Device pixels
    float pixelRatio;
    float span;       // The height of the view at the focus, in metres
    vec3 worldOrigin;
    float shadowTexel; // Metres
};

vec3 towardsEye(vec3 position)
{
    return normalize(eye.xyz - position * eye.w);
}
