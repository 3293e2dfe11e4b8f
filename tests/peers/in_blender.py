"""Run by Blender, with `-- FILE...`: imports each, and compares a .glb with FILE.csv, and an FBX with FILE.json."""

import csv
import json
import re
import struct
import sys
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]
import numpy
from mathutils import Vector  # type: ignore[import]

TOLERANCE = 0.001  # Metres.
MOST_FRAMES = 100

# Blender 3.4's glTF importer uses this name, which Debian 12's NumPy no longer has.
setattr(numpy, "bool", bool)


def model_of(glb: Path) -> Any:
    data = glb.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def joints_of(glb: Path) -> dict[int, str]:
    """The names of the skins' joints, by node index."""
    model = model_of(glb)
    return {node: model["nodes"][node]["name"] for skin in model.get("skins", []) for node in skin["joints"]}


def plain(name: str) -> str:
    """Without the number that Blender gives a repeated name."""
    return re.sub(r"\.\d{3}$", "", name)


def bone_heads() -> dict[str, list[Vector]]:
    """Where the bones of each name start, with Y up."""
    heads: dict[str, list[Vector]] = {}
    for armature in (item for item in bpy.context.scene.objects if item.type == "ARMATURE"):
        for bone in armature.pose.bones:
            x, y, z = armature.matrix_world @ bone.head
            heads.setdefault(plain(bone.name), []).append(Vector((x, z, -y)))
    return heads


def node_columns(header: list[str], glb: Path) -> list[int]:
    """Each node's first column. Nodes are in the same order in both files, but the table also has the bones' tips."""
    nodes = model_of(glb).get("nodes", [])
    columns: list[int] = []
    for column in range(2, len(header), 3):
        label = re.sub(r"#\d+$", "", header[column][:-2])
        if len(columns) < len(nodes) and label.endswith(re.sub(r"#\d+$", "", nodes[len(columns)]["name"])):
            columns.append(column)
    return columns


def worst_distance(glb: Path) -> float:
    with glb.with_suffix(".csv").open(newline="", encoding="utf-8") as table:
        header, *rows = csv.reader(table)
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    bpy.ops.import_scene.gltf(filepath=str(glb))

    joints = joints_of(glb)
    columns = node_columns(header, glb)
    worst = 0.0
    for row in rows[:: 1 + len(rows) // MOST_FRAMES] + rows[-1:]:
        frame = (float(row[1]) - float(rows[0][1])) * scene.render.fps
        scene.frame_set(int(frame), subframe=frame % 1)
        heads = bone_heads()
        for node, name in joints.items():
            ours = Vector([float(cell) for cell in row[columns[node] : columns[node] + 3]])
            worst = max(worst, min((head - ours).length for head in heads[plain(name)]))
    return worst


def worst_in_fbx(fbx: Path) -> float:
    """Of the joints and the vertices, in the first take."""
    samples = [json.loads(line) for line in fbx.with_suffix(".json").read_text(encoding="utf-8").splitlines()]
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=str(fbx), anim_offset=0)
    scene = bpy.context.scene
    worst = 0.0
    for sample in (sample for sample in samples if sample["clip"] == samples[0]["clip"]):
        frame = sample["time"] * scene.render.fps / scene.render.fps_base
        scene.frame_set(int(frame), subframe=frame % 1)
        places = [head for heads in bone_heads().values() for head in heads]
        for item in bpy.context.evaluated_depsgraph_get().objects:
            own = [vertex.co for vertex in item.data.vertices] if item.type == "MESH" else []
            places += [Vector((x, z, -y)) for x, y, z in (item.matrix_world @ place for place in [Vector(), *own])]
        theirs = numpy.array(places)
        for ours in sample["points"] + sample["joints"]:
            worst = max(worst, float(numpy.linalg.norm(theirs - ours, axis=1).min()))
    return worst


def main() -> int:
    failed = 0
    for file in map(Path, sys.argv[sys.argv.index("--") + 1 :]):
        worst = worst_in_fbx(file) if file.suffix == ".fbx" else worst_distance(file)
        verdict = "ok  " if worst <= TOLERANCE else "FAIL"
        print(f"{verdict} Blender {file.name}: within {worst * 1000:.4f} mm", flush=True)
        failed += worst > TOLERANCE
    return 1 if failed else 0


sys.exit(main())
