// From a point of the picture (x, y, 1) to the point of the ground behind it (x, z, 1), times a number that is
// positive where the ground is in front of the camera.
uniform mat3 toGround;

vec2 groundAt(vec3 hit)
{
    return clamp(hit.xy / max(hit.z, 1e-12), -1e4 * span, 1e4 * span);
}

// 1 about the focus, and 0 far from it.
float groundPresence(vec2 at)
{
    float away = 1.0 + dot(at, at) / (horizon.w * horizon.w * span * span);
    return 1.0 / (away * away);
}

// The light that reaches the ground from lamps that are seen so much. About 0.8 under the default lighting.
vec3 lampsOnGround(vec2 at, vec4 seen)
{
    vec3 light = vec3(0.0);
    for (int lamp = 0; lamp < max(SCENE_LIGHTS, 1); ++lamp) {
        vec3 towards;
        vec3 own = lampAt(lamp, vec3(at.x, worldOrigin.y, at.y), towards);
        light += own * max(towards.y, 0.0) * (lamp < SHADOWS ? seen[lamp & 3] : 1.0);
    }
    return light;
}

// Near enough the sRGB colour that a body would have in this light.
vec3 groundIn(vec3 light)
{
    vec3 shown = floorColor.rgb * sqrt(light);
    vec3 over = max(shown - 0.8, 0.0);
    return min(shown, 0.8) + 0.2 * over / (0.2 + over);
}
