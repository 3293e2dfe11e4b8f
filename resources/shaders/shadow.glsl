uniform sampler2DShadow shadowMap;

#ifndef TAPS
#define TAPS SHADOW_TAPS
#endif

// How much of the key light reaches a point, from 0 to 1.
float keyVisibility(vec3 position)
{
    vec4 seen = toShadow * vec4(position, 1.0);
    vec3 at = seen.w > 1e-9 ? seen.xyz / seen.w : vec3(-1.0);
    at.z = min(at.z, 1.0);
    float lit = 0.0;
    for (int row = 0; row < TAPS; ++row) {
        for (int column = 0; column < TAPS; ++column) {
            vec2 offset = (vec2(column, row) - 0.5 * float(TAPS - 1)) * (1.2 / float(SHADOW_SIZE));
            lit += texture(shadowMap, vec3(at.xy + offset, at.z));
        }
    }
    // Where the scene outruns the map, shadows fade away instead of ending at a line.
    vec2 inside = min(at.xy, 1.0 - at.xy);
    return mix(1.0, lit / float(TAPS * TAPS), clamp(min(inside.x, inside.y) * 25.0, 0.0, 1.0));
}
