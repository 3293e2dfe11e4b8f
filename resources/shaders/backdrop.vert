// A mesh of CELLS over the picture. In software a pixel costs far more than its share of that, and the sky and the floor
// are smooth, unless there is a lamp near enough to make a pool of light.
out vec3 hit;
out vec3 cell; // Likewise to be divided by hit.z, as is the next: counts the finest lines of the grid
out vec2 fromAxes;
out vec4 sky; // w is the floor's presence
out vec3 litGround;

uniform float gridSpacing; // Of the finest lines, in metres
uniform vec2 gridPhase;    // The focus's place within the coarsest cell

void main()
{
    // A strip for each row, whose first and last vertices are doubled.
    int perRow = 2 * CELLS.x + 4;
    int corner = clamp(gl_VertexID % perRow - 1, 0, perRow - 3);
    vec2 screen = 2.0 * vec2(corner / 2, gl_VertexID / perRow + corner % 2) / vec2(CELLS) - 1.0;
    gl_Position = vec4(screen, 0.0, 1.0);

    hit = toGround * vec3(screen, 1.0);
    cell = vec3((hit.xy + gridPhase * hit.z) / gridSpacing, hit.z);
    fromAxes = (hit.xy - worldOrigin.xz * hit.z) / gridSpacing;
    vec2 at = groundAt(hit);
    // About the sine of the angle above the horizon.
    float height = max(screen.y * cameraUp.y * (eye.w > 0.0 ? 0.5 * span / toClip[3].w : 0.3) - cameraBack.y, 0.0);
    sky = vec4(mix(horizon.rgb, zenith.rgb, min(1.25 * height / (height + 0.25), 1.0)), hit.z > 1e-12 ? groundPresence(at) : 0.0);
    litGround = groundIn(floorLight.rgb + lampsOnGround(at, vec4(1.0)));
}
