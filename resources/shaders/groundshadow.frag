uniform bool hasFloor;

in vec2 screen;

out vec4 color;

void main()
{
    vec3 hit = toGround * vec3(screen, 1.0);
    vec2 at = groundAt(hit);
    vec3 position = vec3(at.x, worldOrigin.y, at.y);
    vec3 lit = groundIn(floorLight.rgb + lampsOnGround(at, vec4(1.0)));
    vec3 shaded = groundIn((floorLight.rgb + lampsOnGround(at, visibilities(position, vec3(0.0)))) * openness(position));
    // Laid over the lit ground, this gives the shaded one.
    vec3 shares = (shaded + 1e-4) / (lit + 1e-4);
    float kept = min(shares.r, min(shares.g, shares.b));
    color = hasFloor ? vec4(max(shaded - kept * lit, 0.0), 1.0 - kept)
                     : vec4(0.0, 0.0, 0.0, 1.0 - dot(shares, vec3(0.3, 0.6, 0.1)));
    color *= (hit.z > 1e-12 ? groundPresence(at) : 0.0);
}
