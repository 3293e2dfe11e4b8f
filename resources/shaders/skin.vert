// Linear blend skinning, into a buffer that every pass then draws from.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;

uniform samplerBuffer palette;    // Three rows for each joint
uniform samplerBuffer influences; // A joint and a weight, INFLUENCES times for each vertex

out vec3 skinnedPosition;
out vec3 skinnedNormal;

void main()
{
    mat3x4 rows = mat3x4(0.0);
    for (int at = 0; at < INFLUENCES; ++at) {
        vec2 influence = texelFetch(influences, gl_VertexID * INFLUENCES + at).xy;
        int first = 3 * int(influence.x);
        rows += influence.y * mat3x4(texelFetch(palette, first), texelFetch(palette, first + 1), texelFetch(palette, first + 2));
    }
    skinnedPosition = vec4(vertexPosition, 1.0) * rows;
    skinnedNormal = placedNormal(vertexNormal, rows[0].xyz, rows[1].xyz, rows[2].xyz);
    gl_Position = vec4(0.0);
}
