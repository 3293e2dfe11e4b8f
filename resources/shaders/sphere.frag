in vec2 disc;
flat in vec4 tint;
flat in float pixel;
flat in vec3 keyWay;
flat in vec3 keyLight;
flat in vec3 upWay;
flat in vec3 lightAbove;
flat in vec3 lightBelow;
flat in vec2 depths;

out vec4 color;

void main()
{
    float coverage = clamp((1.0 - length(disc)) / pixel + 0.5, 0.0, 1.0);
    if (coverage <= (SAMPLES > 1 ? 0.0 : 0.5))
        discard;
    vec3 n = vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0.0)));
    gl_FragDepth = mix(depths.x, depths.y, n.z);

    vec3 albedo = tint.rgb * tint.rgb * (0.76 + 0.24 * tint.rgb);
    float facing = clamp(dot(n, keyWay), 0.0, 1.0);
    float gloss = clamp(2.0 * facing * n.z - keyWay.z, 0.0, 1.0);
    gloss /= 12.0 - 11.0 * gloss;
    vec3 lit = keyLight * facing * (albedo + 0.3 * gloss * gloss) + albedo * mix(lightBelow, lightAbove, 0.5 + 0.5 * dot(n, upWay));
    // The alpha becomes coverage. A speck keeps one sample in four, so that a far spray does not vanish.
    color = vec4(toSrgb(rolledOff(lit)), SAMPLES > 1 ? coverage * max(tint.a, 0.3) : 1.0);
}
