#if SAMPLES > 1
uniform sampler2DMS layer;
#else
uniform sampler2D layer;
#endif

out vec4 color;

void main()
{
    vec4 sum = vec4(0.0);
    for (int index = 0; index < SAMPLES; ++index)
        sum += texelFetch(layer, ivec2(gl_FragCoord.xy), index);
    color = sum / float(SAMPLES);
}
