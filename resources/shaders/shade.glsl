vec3 toSrgb(vec3 linear)
{
    // Close to the exact curve, without the cost of its power.
    vec3 root = sqrt(linear);
    return max(1.1363 * root - 0.1363 * linear - 0.004, 0.0);
}

vec3 shine(int lamp, vec3 position, vec3 n, vec3 view, vec3 albedo)
{
    vec3 towards;
    vec3 light = lampAt(lamp, position, towards);
    float gloss = max(dot(n, normalize(towards + view + 1e-6)), 0.0);
    gloss /= 48.0 - 47.0 * gloss;
    return light * max(dot(n, towards), 0.0) * (albedo + 0.3 * gloss * gloss);
}

// How much of the key light reaches a surface, which must not shadow itself.
float keyVisibilityOn(vec3 position, vec3 n)
{
    float texel = shadowTexel * abs((toShadow * vec4(position, 1.0)).w);
    return keyVisibility(position + n * texel * (0.9 * float(SHADOW_TAPS) + 0.4));
}

// The light that no lamp gives. The fill and the rim go round with the camera, so that no side of a body is ever lost in
// the dark.
vec3 support(vec3 n, vec3 view, vec3 albedo, float rimShare)
{
    float fill = max(dot(n, normalize(0.6 * cameraRight.xyz + 0.1 * cameraUp.xyz + cameraBack.xyz)), 0.0);
    float edge = 1.0 - clamp(dot(n, view), 0.0, 1.0);
    float rim = edge * edge * edge * clamp(0.4 + dot(n, 0.7 * cameraRight.xyz + 0.3 * cameraUp.xyz), 0.0, 1.0);
    vec3 ambient = mix(vec3(0.055, 0.055, 0.06), vec3(0.15, 0.17, 0.21), 0.5 + 0.5 * n.y);
    // A scene's own lights set its mood, so both are weaker beside them.
    vec3 both = albedo * fill * vec3(0.2, 0.22, 0.26) + rimShare * rim * vec3(0.2, 0.26, 0.36);
    return albedo * ambient + (SCENE_LIGHTS > 0 ? 0.4 : 1.0) * both;
}

// Highlights roll off instead of clipping.
vec3 rolledOff(vec3 lit)
{
    vec3 over = max(lit - 0.7, 0.0);
    return min(lit, 0.7) + 0.3 * over / (0.3 + over);
}

// In sRGB. The ground hides nothing, but what is beyond it is dimmer.
vec3 onScreen(vec3 position, vec3 lit)
{
    float depth = (worldOrigin.y - position.y) * cameraUp.w;
    return toSrgb(lit * (1.0 - 0.6 * clamp(depth / (0.004 * span) - 0.25, 0.0, 1.0)));
}

// The sRGB colour of a point of a plain body.
vec3 shade(vec3 position, vec3 n, vec3 albedo)
{
    vec3 view = towardsEye(position);
    vec3 lit = shine(0, position, n, view, albedo) * keyVisibilityOn(position, n);
    for (int lamp = 1; lamp < SCENE_LIGHTS; ++lamp)
        lit += shine(lamp, position, n, view, albedo);
    return onScreen(position, rolledOff(lit + support(n, view, albedo, 1.0)));
}
