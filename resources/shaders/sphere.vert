// One quad for each sphere, facing whoever looks: the camera, or for the shadow map the main light.
layout(location = 0) in vec4 sphere; // The centre in the world, and the radius
layout(location = 1) in vec4 sphereColor;

uniform mat4 projection;
uniform bool forShadow;
uniform float halo; // How many radii the quad reaches

out vec2 disc;
flat out vec4 ball;
flat out vec4 tint;
flat out float pixel; // In radii

void main()
{
    vec3 centre = sphere.xyz + worldOrigin;
    vec4 viewer = forShadow ? lampPlaces[0] : eye;
    vec3 z = normalize(viewer.xyz - centre * viewer.w);
    vec3 x = normalize(cross(abs(z.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), z));

    // One that is smaller than a pixel would flicker, so it is drawn larger and fainter.
    float depth = (toClip * vec4(centre, 1.0)).w / toClip[3].w;
    float metresPerPixel = span * max(depth, 1e-6) / pictureSize.y;
    float radius = forShadow || sphere.w <= 0.0 ? sphere.w : max(sphere.w, 0.7 * metresPerPixel);
    float share = sphere.w / max(radius, 1e-20);
    pixel = forShadow ? 0.0 : metresPerPixel / max(radius, 1e-20);

    disc = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (halo + 0.5 * pixel);
    ball = vec4(centre, radius);
    tint = vec4(sphereColor.rgb, share * share * (halo > 1.0 ? sphereColor.a : 1.0));
    gl_Position = projection * vec4(centre + radius * (disc.x * x + disc.y * cross(z, x)), 1.0);
}
