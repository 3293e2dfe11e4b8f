noperspective in vec2 place;
flat in vec2 extent;
flat in vec4 lineColor;

out vec4 color;

void main()
{
    float away = length(vec2(place.x - clamp(place.x, 0.0, extent.x), place.y));
    color = vec4(lineColor.rgb, 1.0) * lineColor.a * clamp(extent.y + 0.5 - away, 0.0, 1.0);
}
