"""Times Blender on the glTF file named after "--": its import, or then its "pose" or its "render"."""

import math
import sys
import time

import bpy  # type: ignore[import]
import numpy

COUNTS = {"pose": 50, "render": 3}

# Blender 3.4's glTF importer uses this name, which Debian 12's NumPy no longer has.
setattr(numpy, "bool", bool)


def main() -> None:
    path, job = sys.argv[sys.argv.index("--") + 1 :]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    began = time.perf_counter()
    bpy.ops.import_scene.gltf(filepath=path)
    if job == "pose":
        began = time.perf_counter()
        for frame in range(COUNTS[job]):
            bpy.context.scene.frame_set(frame % 20, subframe=0.4)
    elif job == "render":
        scene = bpy.context.scene
        bpy.ops.object.camera_add(location=(0, -4.5, 0.9), rotation=(math.pi / 2, 0, 0))
        scene.camera = bpy.context.object
        scene.render.engine = "BLENDER_WORKBENCH"
        scene.render.resolution_x, scene.render.resolution_y = 1280, 720
        scene.render.filepath = bpy.app.tempdir + "frame"
        # The first compiles the shaders.
        bpy.ops.render.render(write_still=True)
        began = time.perf_counter()
        for frame in range(COUNTS[job]):
            scene.frame_set(frame)
            bpy.ops.render.render(write_still=True)
    print(f"timed {COUNTS.get(job, 1)} of them in {time.perf_counter() - began} s")


if __name__ == "__main__":
    main()
