vec3 toSrgb(vec3 linear)
{
    // Close to the exact curve, without the cost of its power.
    vec3 root = sqrt(linear);
    return max(1.1363 * root - 0.1363 * linear - 0.004, 0.0);
}

vec3 unit(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

// Lambert's diffuse term, and the GGX highlight with Schlick's Fresnel term.
vec3 reflected(int lamp, vec3 position, vec3 n, vec3 view, vec3 diffuse, vec3 specular, float rough)
{
    vec3 towards;
    vec3 light = lampAt(lamp, position, towards);
    vec3 halfway = unit(towards + view);
    float lit = max(dot(n, towards), 0.0);
    float facing = max(dot(n, view), 0.02);
    float alpha = rough * rough;
    float peak = max(dot(n, halfway), 0.0);
    float spread = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * lit * facing, lit + facing, alpha);
    float glancing = 1.0 - max(dot(view, halfway), 0.0);
    glancing *= glancing * glancing * glancing * glancing;
    return light * lit * (diffuse + mix(specular, vec3(1.0), glancing) * spread * spread * unmasked);
}

// The light from the surroundings that comes from a direction of this height. `blur` is from 0 to 1.
vec3 surroundings(float height, float blur)
{
    vec3 above = mix(levelLight.rgb, highLight.rgb, mix(max(height, 0.0), 0.5, blur));
    return mix(lowLight.rgb, above, clamp(0.5 + height / (0.15 + 1.85 * blur), 0.0, 1.0));
}

// A fill and a rim that go round with the camera, so that no side of a body is ever lost in the dark.
vec3 support(vec3 n, float edge, vec3 diffuse)
{
    float fill = max(dot(n, normalize(0.6 * cameraRight.xyz + 0.1 * cameraUp.xyz + cameraBack.xyz)), 0.0);
    float rim = edge * edge * edge * clamp(0.4 + dot(n, 0.7 * cameraRight.xyz + 0.3 * cameraUp.xyz), 0.0, 1.0);
    // A scene's own lights set its mood, so both are weaker beside them.
    return (SCENE_LIGHTS > 0 ? 0.3 : 1.0) * (diffuse * fill * vec3(0.2, 0.22, 0.26) + rim * vec3(0.1, 0.13, 0.18));
}

// The linear light from a metallic-roughness surface. `open` is the share of the surroundings that reaches it.
vec3 lightFrom(vec3 position, vec3 n, vec3 albedo, float roughness, float metalness, float open)
{
    vec3 view = towardsEye(position);
    float rough = max(roughness, 0.15);
    vec3 diffuse = albedo * (1.0 - metalness);
    vec3 specular = mix(vec3(0.04), albedo, metalness);
    vec4 seen = visibilities(position, n * (0.9 * float(SHADOW_TAPS) + 0.4));
    vec3 lit = vec3(0.0);
    for (int lamp = 0; lamp < max(SCENE_LIGHTS, 1); ++lamp)
        lit += reflected(lamp, position, n, view, diffuse, specular, rough) * (lamp < SHADOWS ? seen[lamp & 3] : 1.0);

    float facing = clamp(dot(n, view), 0.0, 1.0);
    float edge = 1.0 - facing;
    vec3 fresnel = mix(specular, vec3(1.0), (1.0 - rough) * (1.0 - rough) * edge * edge * edge * edge);
    vec3 around = diffuse * highLight.w * surroundings(n.y, 1.0) + support(n, edge, diffuse) +
                  fresnel * surroundings(mix(2.0 * facing * n.y - view.y, n.y, rough * rough), rough);
    return lit + open * around;
}

// Colours up to 0.7 stay as they are. Brighter ones roll off as film does: orange goes by way of amber to white.
vec3 rolledOff(vec3 lit)
{
    float peak = max(max(lit.r, lit.g), max(lit.b, 0.7));
    float shown = 1.0 - 0.09 / (peak - 0.4);
    vec3 apart = min(lit, 1.0 - 0.09 / (max(lit, 0.7) - 0.4));
    float white = 1.0 - 1.0 / (1.0 + 0.15 * (peak - shown));
    return mix(mix(lit * (shown / peak), apart, 0.5), vec3(shown), white * white);
}

// In sRGB. What is beyond the ground, and not clipped by it, is dimmer.
vec3 onScreen(vec3 position, vec3 lit)
{
    float depth = (worldOrigin.y - position.y) * cameraUp.w;
    return toSrgb(lit * (1.0 - 0.6 * clamp(depth / (0.004 * span) - 0.25, 0.0, 1.0)));
}
