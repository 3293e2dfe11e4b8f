// One quad for each sphere, facing whoever looks: the camera, or for a shadow map its lamp.
uniform usamplerBuffer spheres; // As PackedSphere, in the world
uniform mat4 projection;
uniform vec4 viewer; // As a lamp's place
uniform float halo; // How many radii the quad reaches

out vec2 disc;
flat out vec4 tint;
flat out float pixel; // These two are in radii
flat out float trail;
#ifdef LIT
// A sphere is so small that it is lit here, as a whole, and only shaded pixel by pixel. Ways are in the quad's axes.
flat out vec3 keyWay;
flat out vec3 keyLight;
flat out vec3 upWay;
flat out vec3 lightAbove;
flat out vec3 lightBelow;
flat out vec2 depths; // Of its centre and of its front

void light(vec3 centre, float radius, mat3 axes)
{
    keyWay = vec3(0.0);
    keyLight = vec3(0.0);
    vec3 key;
    lampAt(0, centre, key);
    vec4 seen = visibilities(centre + key * radius, 2.0 * key);
    for (int lamp = 0; lamp < max(SCENE_LIGHTS, 1); ++lamp) {
        vec3 towards;
        vec3 own = lampAt(lamp, centre, towards) * (lamp < SHADOWS ? seen[lamp & 3] : 1.0);
        keyLight += own;
        keyWay += towards * (own.r + own.g + own.b);
    }
    keyWay = unit(keyWay) * axes;
    upWay = vec3(0.0, 1.0, 0.0) * axes;
    vec3 fill = support(axes[2], 0.0, vec3(0.7));
    lightAbove = highLight.w * surroundings(1.0, 1.0) + fill;
    lightBelow = highLight.w * surroundings(-1.0, 1.0) + fill;
    vec4 middle = toClip * vec4(centre, 1.0);
    vec4 front = toClip * vec4(centre + radius * axes[2], 1.0);
    depths = 0.5 + 0.5 * vec2(middle.z / middle.w, front.z / front.w);
}
#endif

void main()
{
    vec4 sphere = uintBitsToFloat(texelFetch(spheres, gl_VertexID / 4 * 2));
    vec3 centre = sphere.xyz + worldOrigin;
    disc = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
#ifdef FOR_SHADOW
    vec3 z = normalize(viewer.xyz - centre * viewer.w);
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
    uvec4 rest = texelFetch(spheres, gl_VertexID / 4 * 2 + 1);
    vec4 bytes = vec4(uvec4(rest.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    tint = vec4(bytes.rgb, share * share * (halo > 1.0 ? bytes.a : 1.0));
#endif
    vec3 x = normalize(cross(abs(z.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), z));
#ifdef LIT
    light(centre, radius, mat3(x, cross(z, x), z));
#endif
#ifdef STREAKS
    vec3 tail = uintBitsToFloat(rest.xyz);
    tail -= z * dot(tail, z);
    trail = length(tail) / max(radius, 1e-20);
    x = trail > 0.01 ? normalize(tail) : x;
    disc.x += disc.x > 0.0 ? trail : 0.0;
    tint.a *= inversesqrt(1.0 + 0.1 * trail);
#endif
    gl_Position = projection * vec4(centre + radius * (disc.x * x + disc.y * cross(z, x)), 1.0);
    gl_ClipDistance[0] = overFloor(centre) + radius;
}
