layout(location = 2) in vec4 fromAndWidth;
layout(location = 3) in vec4 to;
layout(location = 5) in vec4 instanceColor;

noperspective out vec2 place; // Pixels along and across the line
flat out vec2 extent;         // Its length and half its width
flat out vec4 lineColor;

void main()
{
    vec4 a = toClip * vec4(fromAndWidth.xyz, 1.0);
    vec4 b = toClip * vec4(to.xyz, 1.0);
    float aInside = a.z + a.w;
    float bInside = b.z + b.w;
    if (aInside < 0.0 && bInside < 0.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    if (aInside < 0.0)
        a = mix(a, b, aInside / (aInside - bInside));
    else if (bInside < 0.0)
        b = mix(b, a, bInside / (bInside - aInside));

    vec2 start = 0.5 * pictureSize * a.xy / a.w;
    vec2 run = 0.5 * pictureSize * b.xy / b.w - start;
    extent = vec2(length(run), 0.5 * fromAndWidth.w * pixelRatio);
    vec2 along = extent.x > 1e-4 ? run / extent.x : vec2(1.0, 0.0);
    float reach = extent.y + 1.0;
    place = vec2(gl_VertexID < 2 ? -reach : extent.x + reach, gl_VertexID % 2 == 0 ? reach : -reach);
    lineColor = instanceColor;
    gl_Position = vec4((start + place.x * along + place.y * vec2(-along.y, along.x)) * 2.0 / pictureSize, 0.0, 1.0);
}
