"""Times Blender's frame_set, between frames, on the BVH file named after "--". Blender runs this."""

import builtins
import sys
import time
from typing import Any

import bpy  # type: ignore[import]

POSES = 2000


def import_bvh(path: str) -> None:
    # Debian's importer opens files in the mode "rU", which its Python no longer has.
    plain_open: Any = builtins.open
    setattr(builtins, "open", lambda file, mode="r", **options: plain_open(file, mode.replace("U", ""), **options))
    bpy.ops.import_anim.bvh(filepath=path, update_scene_duration=True)
    setattr(builtins, "open", plain_open)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    import_bvh(sys.argv[sys.argv.index("--") + 1])
    scene = bpy.context.scene
    last_bone = bpy.context.object.pose.bones[-1]
    scene.frame_set(1)
    first = last_bone.tail.copy()

    began = time.perf_counter()
    for frame in range(POSES):
        scene.frame_set(1 + frame % (scene.frame_end - 1), subframe=0.4)
    seconds = time.perf_counter() - began
    if last_bone.tail == first:
        raise RuntimeError("The armature did not move")
    print(f"timed {POSES} poses in {seconds} s")


if __name__ == "__main__":
    main()
