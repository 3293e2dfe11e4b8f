uniform sampler2D contactMap;
uniform vec2 texel; // The step from one to the next

in vec2 screen;

out vec4 color;

// Nine texels, with the weights 1, 2, 3, 5, 6, 5, 3, 2 and 1.
void main()
{
    vec2 at = 0.5 + 0.5 * screen;
    vec2 near = 1.375 * texel;
    vec2 far = 3.333 * texel;
    color = (6.0 * textureLod(contactMap, at, 0.0) +
             8.0 * (textureLod(contactMap, at - near, 0.0) + textureLod(contactMap, at + near, 0.0)) +
             3.0 * (textureLod(contactMap, at - far, 0.0) + textureLod(contactMap, at + far, 0.0))) / 28.0;
}
