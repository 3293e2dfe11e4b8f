// One quad for each sphere, facing whoever looks: the camera, or for a shadow map its lamp.
uniform usamplerBuffer spheres; // As PackedSphere, in the world
uniform mat4 projection;
uniform vec4 lamp;
uniform float halo; // How many radii the quad reaches

out vec2 disc;
flat out vec4 ball;
flat out vec4 tint;
flat out float pixel; // These two are in radii
flat out float trail;

void main()
{
    vec4 sphere = uintBitsToFloat(texelFetch(spheres, gl_VertexID / 4 * 2));
    vec3 centre = sphere.xyz + worldOrigin;
    disc = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
#ifdef FOR_SHADOW
    vec3 z = normalize(lamp.xyz - centre * lamp.w);
    float radius = sphere.w;
#else
    vec3 z = towardsEye(centre);
    // One that is smaller than a pixel would flicker, so it is drawn larger and fainter.
    float depth = (toClip * vec4(centre, 1.0)).w / toClip[3].w;
    float metresPerPixel = span * max(depth, 1e-6) / pictureSize.y;
    float radius = sphere.w <= 0.0 ? sphere.w : max(sphere.w, 0.7 * metresPerPixel);
    float share = sphere.w / max(radius, 1e-20);
    pixel = metresPerPixel / max(radius, 1e-20);
    disc *= halo + 0.5 * pixel;
    ball = vec4(centre, radius);
    uvec4 rest = texelFetch(spheres, gl_VertexID / 4 * 2 + 1);
    vec4 bytes = vec4(uvec4(rest.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    tint = vec4(bytes.rgb, share * share * (halo > 1.0 ? bytes.a : 1.0));
#endif
    vec3 x = normalize(cross(abs(z.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), z));
#ifdef STREAKS
    vec3 tail = uintBitsToFloat(rest.xyz);
    tail -= z * dot(tail, z);
    trail = length(tail) / max(radius, 1e-20);
    x = trail > 0.01 ? normalize(tail) : x;
    disc.x += disc.x > 0.0 ? trail : 0.0;
    tint.a *= inversesqrt(1.0 + 0.1 * trail);
#endif
    gl_Position = projection * vec4(centre + radius * (disc.x * x + disc.y * cross(z, x)), 1.0);
}
