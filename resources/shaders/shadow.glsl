uniform sampler2DShadow shadowMap0, shadowMap1, shadowMap2, shadowMap3;
uniform sampler2D contactMap;

#ifndef TAPS
#define TAPS SHADOW_TAPS
#endif

// `lift` is in texels. It keeps a surface from shadowing itself.
float visibilityIn(sampler2DShadow map, int lamp, vec3 position, vec3 lift)
{
    float texel = shadowTexels[lamp] * abs((toShadows[lamp] * vec4(position, 1.0)).w);
    vec4 seen = toShadows[lamp] * vec4(position + lift * texel, 1.0);
    vec3 at = seen.w > 1e-9 ? seen.xyz / seen.w : vec3(-1.0);
    at.z = min(at.z, 1.0);
    float lit = 0.0;
    for (int row = 0; row < TAPS; ++row) {
        for (int column = 0; column < TAPS; ++column) {
            vec2 offset = (vec2(column, row) - 0.5 * float(TAPS - 1)) * (1.2 / float(SHADOW_SIZE));
            lit += textureLod(map, vec3(at.xy + offset, at.z), 0.0);
        }
    }
    // Where the scene outruns the map, shadows fade away instead of ending at a line.
    vec2 inside = min(at.xy, 1.0 - at.xy);
    return mix(1.0, lit / float(TAPS * TAPS), clamp(min(inside.x, inside.y) * 25.0, 0.0, 1.0));
}

// How much of each of the first four lamps reaches a point, from 0 to 1.
vec4 visibilities(vec3 position, vec3 lift)
{
    vec4 seen = vec4(1.0);
#if SHADOWS > 0
    seen.x = visibilityIn(shadowMap0, 0, position, lift);
#endif
#if SHADOWS > 1
    seen.y = visibilityIn(shadowMap1, 1, position, lift);
#endif
#if SHADOWS > 2
    seen.z = visibilityIn(shadowMap2, 2, position, lift);
#endif
#if SHADOWS > 3
    seen.w = visibilityIn(shadowMap3, 3, position, lift);
#endif
    return seen;
}

// How much is left of the light on a floor, for what stands on it.
float openness(vec3 position)
{
#if CONTACTS
    vec2 at = position.xz * toContact.xy + toContact.zw;
    vec2 found = textureLod(contactMap, at, 0.0).xy;
    float nearness = found.x * exp(clamp(position.y / contactReach, -40.0, 40.0));
    // What lies under the floor, as a bridge's piers do, casts nothing on it.
    float isAbove = clamp(3.0 - nearness / max(found.y, 1e-6), 0.0, 1.0);
    float isNear = clamp((1.95 * span - max(abs(position.x), abs(position.z))) * 3.0 / span, 0.0, 1.0);
    return 1.0 - 0.85 * isAbove * isNear * 3.0 * nearness / (1.0 + 3.0 * nearness);
#else
    return 1.0;
#endif
}
