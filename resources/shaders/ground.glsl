// From a point of the picture (x, y, 1) to the point of the ground behind it (x, z, 1), times a number that is
// positive where the ground is in front of the camera.
uniform mat3 toGround;

// 1 about the focus, and 0 far from it.
float groundPresence(vec2 at)
{
    float away = 1.0 + dot(at, at) / (9.0 * span * span);
    return 1.0 / (away * away);
}
