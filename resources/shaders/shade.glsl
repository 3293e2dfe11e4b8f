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

// The sRGB colour of a point of a body.
vec3 shade(vec3 position, vec3 n, vec3 albedo)
{
    vec3 view = towardsEye(position);

    float texel = shadowTexel * abs((toShadow * vec4(position, 1.0)).w);
    float visible = keyVisibility(position + n * texel * (0.9 * float(SHADOW_TAPS) + 0.4));
    vec3 lit = shine(0, position, n, view, albedo) * visible;
    for (int lamp = 1; lamp < SCENE_LIGHTS; ++lamp)
        lit += shine(lamp, position, n, view, albedo);

    // The fill and the rim go round with the camera, so that no side of a body is ever lost in the dark.
    float fill = max(dot(n, normalize(0.6 * cameraRight.xyz + 0.1 * cameraUp.xyz + cameraBack.xyz)), 0.0);
    float edge = 1.0 - clamp(dot(n, view), 0.0, 1.0);
    float rim = edge * edge * edge * clamp(0.4 + dot(n, 0.7 * cameraRight.xyz + 0.3 * cameraUp.xyz), 0.0, 1.0);
    vec3 ambient = mix(vec3(0.055, 0.055, 0.06), vec3(0.15, 0.17, 0.21), 0.5 + 0.5 * n.y);

    // A scene's own lights set its mood, so both are weaker beside them.
    vec3 support = albedo * fill * vec3(0.2, 0.22, 0.26) + rim * vec3(0.2, 0.26, 0.36);
    lit += albedo * ambient + (SCENE_LIGHTS > 0 ? 0.4 : 1.0) * support;
    // Highlights roll off instead of clipping.
    vec3 over = max(lit - 0.7, 0.0);
    lit = min(lit, 0.7) + 0.3 * over / (0.3 + over);
    // The ground hides nothing, but what is beyond it is dimmer.
    float depth = (worldOrigin.y - position.y) * cameraUp.w;
    lit *= 1.0 - 0.6 * clamp(depth / (0.004 * span) - 0.25, 0.0, 1.0);
    return toSrgb(lit);
}
