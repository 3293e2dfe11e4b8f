in vec3 position;
in vec3 normal;
flat in vec3 albedo;
flat in vec4 finish; // Roughness, metalness, emission, and 1 for a floor

out vec4 color;

void main()
{
    vec3 n = dot(normal, normal) > 1e-12 ? normalize(gl_FrontFacing ? normal : -normal) : towardsEye(position);
    float open = mix(1.0, openness(position), finish.w * max(n.y, 0.0));
    vec3 lit = lightFrom(position, n, albedo, finish.x, finish.y, 1.0) * open + albedo * finish.z;
    color = vec4(onScreen(position, rolledOff(lit)), 1.0);
}
