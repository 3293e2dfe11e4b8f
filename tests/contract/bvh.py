"""A BVH reader that shares nothing with Marey's, and the measures by which a repair is judged."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]


def about(axis: str, degrees: npt.ArrayLike) -> Array:
    """Rotation matrices about X, Y or Z, one for each angle."""
    radians = np.radians(np.asarray(degrees, dtype=float))
    i, j = {"X": (1, 2), "Y": (2, 0), "Z": (0, 1)}[axis]
    matrices = np.zeros(radians.shape + (3, 3)) + np.eye(3)
    matrices[..., i, i] = matrices[..., j, j] = np.cos(radians)
    matrices[..., j, i] = np.sin(radians)
    matrices[..., i, j] = -np.sin(radians)
    return matrices


def length(vectors: Array) -> Array:
    return np.asarray(np.linalg.norm(vectors, axis=-1))


@dataclass
class Take:
    """Each joint's place in the world in each frame, in metres. An End Site is its joint's name and `_end`."""

    fps: float
    places: dict[str, Array]

    def __getitem__(self, joint: str) -> Array:
        return self.places[joint]

    def points(self) -> Array:
        return np.stack(list(self.places.values()))

    def accelerations(self) -> Array:
        return length(np.diff(self.points(), 2, axis=1)) * self.fps**2

    def feet(self) -> Array:
        return np.stack([places for name, places in self.places.items() if "Foot" in name or "Toe" in name])

    def support_slide(self) -> float:
        """Metres a second over the ground of the stillest point of either foot, on average."""
        return float(length(np.diff(self.feet()[..., ::2], axis=1)).min(axis=0).mean() * self.fps)

    def knee_bend(self, side: str) -> Array:
        thigh, shin = self[side + "Leg"] - self[side + "UpLeg"], self[side + "Foot"] - self[side + "Leg"]
        return np.asarray(np.degrees(np.arctan2(length(np.cross(thigh, shin)), (thigh * shin).sum(axis=1))))


def read(path: Path) -> Take:
    """The file is in centimetres."""
    hierarchy, motion = path.read_text().split("MOTION")
    _, _, _, _, frame_time, *numbers = motion.split()
    columns = iter(np.array(numbers, dtype=float).reshape(int(motion.split()[1]), -1).T)
    count = int(motion.split()[1])
    places: dict[str, Array] = {"": np.zeros((count, 3))}
    turns: dict[str, Array] = {"": about("X", np.zeros(count))}
    stack = [""]
    words = iter(hierarchy.split())
    for word in words:
        if word in ("ROOT", "JOINT", "End"):
            name = next(words)
            stack.append(stack[-1] + "_end" if word == "End" else name)
        elif word == "}":
            stack.pop()
        elif word == "OFFSET":
            joint, parent = stack[-1], stack[-2]
            offset = np.zeros((count, 3)) + [float(next(words)) for _ in range(3)]
            turns[joint] = turns[parent]
            has_channels = not joint.endswith("_end") and next(words) == "CHANNELS"
            for channel in [next(words) for _ in range(int(next(words)) if has_channels else 0)]:
                if channel.endswith("position"):
                    offset[:, "XYZ".index(channel[0])] = next(columns)
                else:
                    turns[joint] = turns[joint] @ about(channel[0], next(columns))
            places[joint] = places[parent] + (turns[parent] @ offset[..., None])[..., 0] / 100
    del places[""]
    return Take(1 / float(frame_time), places)


def windows(values: Array, reach: int) -> Array:
    """For each value along the last axis, those up to `reach` away."""
    padded = np.pad(values, [(0, 0), (reach, reach)], mode="reflect")
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1, axis=1)


def moved(before: Take, after: Take) -> float:
    """Metres that a joint is kept from its place for most of a fifth of a second, after the best rigid fit."""
    was, now = (take.points() - take.points().mean(axis=(0, 1)) for take in (before, after))
    left, _, right = np.linalg.svd(was.reshape(-1, 3).T @ now.reshape(-1, 3))
    return float(np.median(windows(length(now - was @ left @ right), round(0.1 * before.fps)), axis=2).max())


def popped(before: Take, after: Take) -> list[str]:
    """The joints whose acceleration passes 1.5 times their peak within a quarter of a second, plus 20 m/s²."""
    ceilings = 1.5 * windows(before.accelerations(), int(0.25 * before.fps)).max(axis=2) + 20
    return [joint for joint, pops in zip(before.places, after.accelerations() > ceilings) if pops.any()]
