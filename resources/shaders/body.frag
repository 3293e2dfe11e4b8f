in vec3 position;
in vec3 normal;
flat in vec3 albedo;

out vec4 color;

void main()
{
    vec3 n = dot(normal, normal) > 1e-12 ? normalize(gl_FrontFacing ? normal : -normal) : towardsEye(position);
    color = vec4(shade(position, n, albedo), 1.0);
}
