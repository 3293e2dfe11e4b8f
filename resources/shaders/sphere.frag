in vec2 disc;
flat in vec4 ball;
flat in vec4 tint;
flat in float pixel;

out vec4 color;

void main()
{
    float coverage = clamp((1.0 - length(disc)) / pixel + 0.5, 0.0, 1.0);
    if (coverage <= (SAMPLES > 1 ? 0.0 : 0.5))
        discard;
    vec3 z = towardsEye(ball.xyz);
    vec3 x = normalize(cross(abs(z.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), z));
    vec3 n = normalize(disc.x * x + disc.y * cross(z, x) + sqrt(max(1.0 - dot(disc, disc), 0.0)) * z);
    vec3 position = ball.xyz + ball.w * n;

    vec4 clip = toClip * vec4(position, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
    vec3 albedo = tint.rgb * tint.rgb * (0.76 + 0.24 * tint.rgb);
    vec3 shaded = onScreen(position, rolledOff(lightFrom(position, n, albedo, 0.5, 0.0, 1.0)));
    // The alpha becomes coverage. A speck keeps one sample in four, so that a far spray does not vanish.
    color = vec4(shaded, SAMPLES > 1 ? coverage * max(tint.a, 0.3) : 1.0);
}
