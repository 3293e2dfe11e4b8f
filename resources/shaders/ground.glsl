// From a point of the picture (x, y, 1) to the point of the ground behind it (x, z, 1), times a number that is
// positive where the ground is in front of the camera.
uniform mat3 toGround;

// 1 about the focus, and 0 far from it.
float groundPresence(vec2 at)
{
    float away = 1.0 + dot(at, at) / (9.0 * span * span);
    return 1.0 / (away * away);
}

vec3 lampOnGround(int lamp, vec2 at)
{
    vec3 towards;
    vec3 light = lampAt(lamp, vec3(at.x, worldOrigin.y, at.y), towards);
    return light * max(towards.y, 0.0);
}

// About 1 under the default lighting.
vec3 lightOnGround(vec2 at)
{
    vec3 light = vec3(0.25);
    for (int lamp = 0; lamp < max(SCENE_LIGHTS, 1); ++lamp)
        light += lampOnGround(lamp, at);
    return light;
}
