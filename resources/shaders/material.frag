// glTF's metallic-roughness material. It is built for each set of features, since software pays for every branch.
in vec3 position;
in vec3 normal;
in vec4 coordinates;
in vec4 tint;

uniform vec4 baseColor;
uniform float metallic;
uniform float roughness;
uniform vec3 emissive;
uniform float cutoff;

// In the order of assets::Material::Map.
uniform sampler2D map0, map1, map2, map3, map4;
uniform mat3 transform0, transform1, transform2, transform3, transform4;
uniform int set0, set1, set2, set3, set4;
uniform float strength2, strength3;

out vec4 color;

vec2 placeOn(mat3 transform, int set)
{
    return (transform * vec3(set == 0 ? coordinates.xy : coordinates.zw, 1.0)).xy;
}

// On the side that is seen.
vec3 surfaceNormal()
{
#if FLAT || MAP2
    vec3 byX = dFdx(position) * pictureSize.y / span;
    vec3 byY = dFdy(position) * pictureSize.y / span;
#endif
#if FLAT
    vec3 n = unit(cross(byX, byY));
#else
    vec3 n = unit(gl_FrontFacing ? normal : -normal);
#endif
#if MAP2
    // The map's axes are the ways in which its coordinates grow over the surface. Its green points up the picture.
    vec2 at = placeOn(transform2, set2);
    vec3 bump = (2.0 * texture(map2, at).xyz - 1.0) * vec3(strength2, -strength2, 1.0);
    vec3 across = unit(cross(byY, n) * dFdx(at).x + cross(n, byX) * dFdy(at).x);
    vec3 down = unit(cross(byY, n) * dFdx(at).y + cross(n, byX) * dFdy(at).y);
    n = unit(bump.x * across + bump.y * down + max(bump.z, 0.01) * n);
#endif
    return n;
}

vec3 lightOf(vec3 albedo)
{
    vec2 metalAndRough = vec2(metallic, roughness);
#if MAP1
    metalAndRough *= texture(map1, placeOn(transform1, set1)).bg;
#endif
    float open = 1.0;
#if MAP3
    open = mix(1.0, texture(map3, placeOn(transform3, set3)).r, clamp(strength3, 0.0, 1.0));
#endif
    vec3 glow = emissive;
#if MAP4
    glow *= texture(map4, placeOn(transform4, set4)).rgb;
#endif
    return rolledOff(lightFrom(position, surfaceNormal(), albedo, metalAndRough.y, metalAndRough.x, open) + glow);
}

void main()
{
    vec4 base = baseColor * tint;
#if MAP0
    base *= texture(map0, placeOn(transform0, set0));
#endif
#if DEPTH_ONLY
    color = vec4(1.0);
#else
    color = vec4(onScreen(position, UNLIT != 0 ? max(base.rgb, 0.0) : lightOf(max(base.rgb, 0.0))), 1.0);
#endif
#if CUT_OUT
    if (base.a < cutoff)
        discard;
#endif
#if BLENDED
    color *= clamp(base.a, 0.0, 1.0);
#endif
}
