"""Times Blender on the fountain of ParticlesBench.cpp. Blender runs this; its Z is Marey's Y."""

import math
import time
from typing import Any

import bpy  # type: ignore[import]

LIVE = 100_000
FPS = 60
LIFETIME_FRAMES = 4 * FPS
TIMED_FRAMES = 30
SPEED = 4.0
RESTITUTION = 0.6


def make_collider() -> None:
    """Makes a collider of the object that was added last."""
    body = bpy.context.object
    body.modifiers.new("collision", "COLLISION")
    body.collision.damping_factor = 1 - RESTITUTION
    body.collision.friction_factor = 0


def make_fountain(frames: int) -> Any:
    bpy.ops.mesh.primitive_plane_add(size=0.001, location=(0, 0, 2))
    emitter = bpy.context.object
    emitter.modifiers.new("fountain", "PARTICLE_SYSTEM")
    settings = emitter.particle_systems[0].settings
    settings.count = LIVE * frames // LIFETIME_FRAMES
    settings.frame_start = 1
    settings.frame_end = 1 + frames
    settings.lifetime = LIFETIME_FRAMES
    settings.normal_factor = SPEED
    settings.factor_random = SPEED * math.tan(math.radians(15)) * 0.85  # Its spread is a cube, not a cone.
    settings.particle_size = 0.02
    settings.use_size_deflect = True
    settings.brownian_factor = 0
    settings.drag_factor = 0.1
    settings.integrator = "EULER"  # Its cheapest, and semi-implicit.
    settings.timestep = 1 / FPS
    settings.subframes = 0
    settings.display_method = "NONE"
    cache = emitter.particle_systems[0].point_cache
    cache.frame_end = 1 + frames
    return emitter


def count_alive(emitter: Any) -> int:
    simulated = emitter.evaluated_get(bpy.context.evaluated_depsgraph_get())
    alive = [p.location.z for p in simulated.particle_systems[0].particles if p.alive_state == "ALIVE"]
    if sum(0 <= height < 0.1 for height in alive) < len(alive) / 20:
        raise RuntimeError("The particles are not landing on the floor")
    return len(alive)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    frames = LIFETIME_FRAMES + TIMED_FRAMES
    scene.render.fps = FPS
    scene.frame_end = 1 + frames
    bpy.ops.mesh.primitive_plane_add(size=100)
    make_collider()
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.5, location=(0.3, 0, 0.5))
    make_collider()
    emitter = make_fountain(frames)

    for frame in range(1, LIFETIME_FRAMES + 2):
        scene.frame_set(frame)
    began = time.perf_counter()
    for frame in range(LIFETIME_FRAMES + 2, frames + 2):
        scene.frame_set(frame)
    seconds = time.perf_counter() - began
    print(f"timed {count_alive(emitter) * TIMED_FRAMES} particle steps in {seconds} s")


if __name__ == "__main__":
    main()
