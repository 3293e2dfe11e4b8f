uniform float halo;

in vec2 disc;
flat in vec4 tint;

out vec4 color;

void main()
{
    float squared = dot(disc, disc);
    float edge = max(1.0 - squared / (halo * halo), 0.0);
    float core = exp2(-1.5 * squared);
    // With no alpha it covers nothing, and only adds. The core burns towards white.
    color = vec4(tint.a * (tint.rgb * (core + 0.22 * edge * edge) + 0.3 * core * core), 0.0);
}
