"""Times Blender on the glTF file named after "--": its import, or with "pose" after that its frame_set."""

import sys
import time

import bpy  # type: ignore[import]
import numpy

POSES = 50

# Blender 3.4's glTF importer uses this name, which Debian 12's NumPy no longer has.
setattr(numpy, "bool", bool)


def main() -> None:
    path, job = sys.argv[sys.argv.index("--") + 1 :]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    began = time.perf_counter()
    bpy.ops.import_scene.gltf(filepath=path)
    if job == "pose":
        began = time.perf_counter()
        for frame in range(POSES):
            bpy.context.scene.frame_set(frame % 20, subframe=0.4)
    print(f"timed {POSES if job == 'pose' else 1} of them in {time.perf_counter() - began} s")


if __name__ == "__main__":
    main()
