uniform vec3 gridStrengths; // Of the lines at 1, 10 and 100 times the spacing
uniform float gridGain;     // What they multiply the floor's colour by
uniform vec3 xAxisColor;
uniform vec3 zAxisColor;

in vec3 hit;
in vec3 cell;
in vec2 fromAxes;
in vec4 sky;
in vec3 litGround;

out vec4 color;

// `place` counts lines. They fade before they are close enough to shimmer. Pixels are those of widths.
float lines(vec2 place, vec2 pixelsPerCell, float ratio)
{
    vec2 away = abs(place - roundEven(place)) * pixelsPerCell;
    vec2 cover = clamp(0.5 + (0.55 - away) * ratio, 0.0, 1.0) * clamp(pixelsPerCell * 0.08 - 0.2, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main()
{
#if POOLS
    vec3 ground = groundIn(floorLight.rgb + lampsOnGround(groundAt(hit), vec4(1.0)));
#else
    vec3 ground = litGround;
#endif
#if GRID
    float scale = 1.0 / max(cell.z, 1e-12);
    vec2 place = clamp(cell.xy * scale, -1e7, 1e7);
    vec2 byX = dFdx(place);
    vec2 byY = dFdy(place);
    float ratio = pixelRatio;
    vec2 pixels = inversesqrt(max(byX * byX + byY * byY, 1e-30)) / ratio;
    float grid = max(gridStrengths.x * lines(place, pixels, ratio),
                     max(gridStrengths.y * lines(0.1 * place, 10.0 * pixels, ratio),
                         gridStrengths.z * lines(0.01 * place, 100.0 * pixels, ratio)));
    ground *= mix(1.0, gridGain, grid);
#endif
#if AXES
    vec2 axes = 0.7 * clamp(0.5 + (0.75 - abs(fromAxes * scale) * pixels) * ratio, 0.0, 1.0);
    ground = mix(mix(ground, zAxisColor, axes.x), xAxisColor, axes.y);
#endif
    // Half a level of noise hides the bands in so gentle a gradient. A draft is quicker to store without.
    float dither = SAMPLES == 1 ? 0.0 : (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
    color = vec4(mix(sky.rgb, ground, sky.w) + dither, 1.0);
}
