layout(location = 2) in vec4 fromAndWidth;
layout(location = 3) in vec4 to;
layout(location = 5) in vec4 instanceColor;

noperspective out vec2 place; // Pixels along and across the line
flat out vec2 extent;         // Its length and half its width
flat out vec4 lineColor;

// In clip space, but moved towards the eye by enough for a line that lies on a floor to show at its whole width.
vec4 lifted(vec3 position)
{
    vec3 back = towardsEye(position);
    float pixel = span / pictureSize.y * (eye.w > 0.0 ? distance(eye.xyz, position) / length(eye.xyz) : 1.0);
    float reach = 0.5 * fromAndWidth.w * pixelRatio + 1.0;
    return toClip * vec4(position + back * reach * pixel / max(abs(back.y), 0.1), 1.0);
}

void main()
{
    vec4 a = lifted(fromAndWidth.xyz);
    vec4 b = lifted(to.xyz);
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
    float depth = clamp(gl_VertexID < 2 ? a.z / a.w : b.z / b.w, -1.0, 1.0);
    gl_Position = vec4((start + place.x * along + place.y * vec2(-along.y, along.x)) * 2.0 / pictureSize, depth, 1.0);
}
