uniform float gridSpacing;   // Of the finest lines, in metres
uniform vec2 gridPhase;      // The focus's place within the coarsest cell
uniform vec3 gridStrengths;  // Of the lines at 1, 10 and 100 times the spacing
uniform vec3 xAxisColor;
uniform vec3 zAxisColor;
uniform float axisStrength;

in vec2 screen;

out vec4 color;

// `cell` counts lines. They fade before they are close enough to shimmer.
float lines(vec2 cell, vec2 pixelsPerCell)
{
    vec2 away = abs(fract(cell + 0.5) - 0.5) * pixelsPerCell;
    vec2 cover = clamp(0.5 + 0.55 * pixelRatio - away, 0.0, 1.0);
    cover *= clamp(pixelsPerCell * (0.08 / pixelRatio) - 0.2, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main()
{
    // About the sine of the angle above the horizon.
    float height = max(screen.y * cameraUp.y * (eye.w > 0.0 ? 0.5 * span / toClip[3].w : 0.3) - cameraBack.y, 0.0);
    vec3 sky = mix(horizon.rgb, zenith.rgb, min(1.25 * height / (height + 0.25), 1.0));
    vec3 hit = toGround * vec3(screen, 1.0);
    float scale = 1.0 / max(hit.z, 1e-12);
    vec2 at = clamp(hit.xy * scale, -1e4 * span, 1e4 * span);
    float presence = hit.z > 1e-12 ? groundPresence(at) : 0.0;

    vec3 ground = groundIn(floorLight.rgb + lampsOnGround(at, vec4(1.0)));
#if GRID
    vec2 byX = (toGround[0].xy - at * toGround[0].z) * (2.0 * scale / pictureSize.x);
    vec2 byY = (toGround[1].xy - at * toGround[1].z) * (2.0 * scale / pictureSize.y);
    vec2 pixelsPerMetre = inversesqrt(clamp(byX * byX + byY * byY, 1e-30, 1e30));
    vec2 cell = (at + gridPhase) / gridSpacing;
    vec2 pixels = pixelsPerMetre * gridSpacing;
    float grid = max(gridStrengths.x * lines(cell, pixels),
                     max(gridStrengths.y * lines(0.1 * cell, 10.0 * pixels),
                         gridStrengths.z * lines(0.01 * cell, 100.0 * pixels)));
    vec2 axes = axisStrength * clamp(0.5 + 0.75 * pixelRatio - abs(at - worldOrigin.xz) * pixelsPerMetre, 0.0, 1.0);

    ground = mix(ground, floorColor.g < 0.45 ? 2.35 * ground : 0.3 * ground, grid);
    ground = mix(mix(ground, zAxisColor, axes.x), xAxisColor, axes.y);
#endif
    // Half a level of noise hides the bands in so dark a gradient.
    float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    color = vec4(mix(sky, ground, presence) + dither, 1.0);
}
