uniform float halo;

in vec2 disc;
flat in vec4 tint;
flat in float trail;

out vec4 color;

void main()
{
    float along = clamp(disc.x, 0.0, trail);
    float left = 1.0 - along / (trail + 1.0);
    float squared = (disc.x - along) * (disc.x - along) + disc.y * disc.y;
    float edge = max(1.0 - squared / (halo * halo), 0.0);
    float core = exp2(-1.5 * squared);
    // With no alpha it covers nothing, and only adds. The core burns towards white.
    color = vec4(min(tint.a * left * (tint.rgb * (core + 0.22 * edge * edge) + 0.3 * left * core * core), 1.0), 0.0);
}
