in vec2 screen;

out vec4 color;

void main()
{
    vec3 hit = toGround * vec3(screen, 1.0);
    vec2 at = clamp(hit.xy / max(hit.z, 1e-12), -1e4 * span, 1e4 * span);
    float keyShare = dot(lampOnGround(0, at), vec3(1.0)) / dot(lightOnGround(at), vec3(1.0));
    float shade = 0.73 * keyShare * (1.0 - keyVisibility(vec3(at.x, worldOrigin.y, at.y)));
    color = vec4(0.02, 0.025, 0.045, 1.0) * (hit.z > 1e-12 ? shade * groundPresence(at) : 0.0);
}
