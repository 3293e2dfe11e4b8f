uniform vec3 tint;
uniform float opacity;

in vec3 position;
in vec3 normal;

out vec4 color;

// Denser at its edges, like glass, so that its shape reads through others.
void main()
{
    float edge = dot(normal, normal) > 1e-12 ? 1.0 - abs(dot(normalize(normal), towardsEye(position))) : 0.0;
    color = vec4(tint, 1.0) * min(opacity * (0.7 + 1.1 * edge * edge), 1.0);
}
