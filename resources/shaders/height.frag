in vec3 position;

out vec4 color;

void main()
{
    color = vec4(exp(clamp(-max(position.y, worldOrigin.y) / contactReach, -40.0, 40.0)), 1.0, 0.0, 0.0);
}
