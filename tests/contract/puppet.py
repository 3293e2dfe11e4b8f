"""Makes up motions from where the hips and the feet should be, with the legs solved in closed form."""

from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt
from bvh import Array, about, length

BONE = 0.43  # Metres, of the thigh and of the shin.
ANKLE = 0.08  # Metres over the sole.
SIDES = {"Left": 1, "Right": -1}

# Each joint's parent and offset in metres, in the file's order.
JOINTS: dict[str, tuple[str, tuple[float, float, float]]] = {"Hips": ("", (0, 0, 0))}
for _side, _x in SIDES.items():
    JOINTS[_side + "UpLeg"] = ("Hips", (0.09 * _x, 0, 0))
    JOINTS[_side + "Leg"] = (_side + "UpLeg", (0, -BONE, 0))
    JOINTS[_side + "Foot"] = (_side + "Leg", (0, -BONE, 0))
    JOINTS[_side + "Toe"] = (_side + "Foot", (0, -ANKLE, 0.13))
    JOINTS[_side + "Toe_end"] = (_side + "Toe", (0, 0, 0.06))
JOINTS.update(Spine=("Hips", (0, 0.15, 0)), Chest=("Spine", (0, 0.2, 0)), Neck=("Chest", (0, 0.2, 0)))
JOINTS.update(Head=("Neck", (0, 0.1, 0)), Head_end=("Head", (0, 0.15, 0)))
for _side, _x in SIDES.items():
    JOINTS[_side + "Arm"] = ("Chest", (0.19 * _x, 0.14, 0))
    JOINTS[_side + "ForeArm"] = (_side + "Arm", (0, -0.29, 0))
    JOINTS[_side + "Hand"] = (_side + "ForeArm", (0, -0.26, 0))
    JOINTS[_side + "Hand_end"] = (_side + "Hand", (0, -0.12, 0))


def unit(vectors: Array) -> Array:
    return vectors / length(vectors)[:, None]


def angles_of(turns: Array) -> Array:
    """Degrees about X, Z and Y, as the file lists them."""
    x = np.arctan2(turns[:, 2, 1], turns[:, 1, 1])
    y = np.arctan2(turns[:, 0, 2], turns[:, 0, 0])
    return np.asarray(np.degrees(np.stack([x, -np.arcsin(turns[:, 0, 1]), y], axis=1)))


@dataclass
class Puppet:
    """It starts standing at the origin, facing +Z. Its arrays have a row for each frame."""

    fps: float
    seconds: float
    # Added to the root once the legs are solved, as a capture's error is: the feet go along.
    error: Array = field(init=False)
    # Degrees added to a joint's channels, about X, Z and Y.
    added: dict[str, Array] = field(default_factory=dict)
    # Turns the whole take, as a camera that is not level does.
    camera: Array = field(default_factory=lambda: np.eye(3))

    def __post_init__(self) -> None:
        self.time = np.arange(round(self.seconds * self.fps) + 1) / self.fps
        self.error = np.zeros((len(self.time), 3))
        self.hips = self.error + (0, 0.9, 0.05)
        self.ankles = {side: self.error + (0.09 * x, ANKLE, 0) for side, x in SIDES.items()}
        self.feet = {side: about("X", 0 * self.time) for side in SIDES}

    def eased(self, start: float, end: float) -> Array:
        """From 0 to 1 between these times, as a column."""
        share = np.clip((self.time - start) / (end - start), 0, 1)
        return np.asarray(share * share * (3 - 2 * share))[:, None]

    def step(self, side: str, start: float, end: float, by: npt.ArrayLike, lift: float) -> None:
        share = self.eased(start, end)
        self.ankles[side] += share * np.asarray(by) + 4 * share * (1 - share) * (0, lift, 0)

    def walk(self, rise: float = 0, stride: float = 1.0, height: float = 0.84) -> "Puppet":
        """A stride of `stride` metres each 1.1 s, over ground that rises by `rise` metres in that."""
        way = np.array([0, rise, stride])
        self.hips += self.time[:, None] / 1.1 * way + (0, height - 0.9, 0)
        for side, lag in (("Left", 0.0), ("Right", 0.5)):
            self.ankles[side] += (lag - 1.7) * way
            for cycle in range(-2, int(self.seconds / 1.1) + 1):
                self.step(side, 1.1 * (cycle + lag + 0.6), 1.1 * (cycle + lag + 1), way, 0.06 + abs(rise) / 3)
        return self

    def turns(self) -> dict[str, Array]:
        """In the world."""
        turns = {joint: about("X", 0 * self.time) for joint in JOINTS if not joint.endswith("_end")}
        for side, x in SIDES.items():
            span = self.ankles[side] - self.hips - JOINTS[side + "UpLeg"][1]
            assert length(span).max() < 2 * BONE, "the foot is out of reach"
            up = -unit(span)
            left = unit(np.cross(up, np.array([0, 0.5, 1])))
            aim = np.stack([left, up, np.cross(left, up)], axis=2)
            half = np.degrees(np.arccos(length(span) / (2 * BONE)))
            turns[side + "UpLeg"], turns[side + "Leg"] = aim @ about("X", -half), aim @ about("X", half)
            turns[side + "Foot"] = turns[side + "Toe"] = self.feet[side]
            turns[side + "Arm"] = about("X", 15 * x * np.sin(2 * np.pi * self.time / 1.1))
            turns[side + "ForeArm"] = turns[side + "Hand"] = turns[side + "Arm"] @ about("X", -15)
        return {joint: self.camera @ turn for joint, turn in turns.items()}

    def bvh(self) -> str:
        """In centimetres."""

        def block(joint: str) -> str:
            offset = " ".join(str(100 * metres) for metres in JOINTS[joint][1])
            if joint.endswith("_end"):
                return f"End Site\n{{\nOFFSET {offset}\n}}\n"
            head, channels = ("ROOT", "6 Xposition Yposition Zposition") if joint == "Hips" else ("JOINT", "3")
            children = "".join(block(child) for child, (parent, _) in JOINTS.items() if parent == joint)
            return f"{head} {joint}\n{{\nOFFSET {offset}\nCHANNELS {channels} Xrotation Zrotation Yrotation\n{children}}}\n"

        turns = self.turns()
        columns = [100 * (self.hips + self.error) @ self.camera.T]
        for joint, turn in turns.items():
            above = np.swapaxes(turns.get(JOINTS[joint][0], np.eye(3)), -1, -2)
            columns.append(angles_of(above @ turn) + self.added.get(joint, 0))
        rows = "".join(" ".join(f"{number:.6f}" for number in row) + "\n" for row in np.hstack(columns))
        return f"HIERARCHY\n{block('Hips')}MOTION\nFrames: {len(self.time)}\nFrame Time: {1 / self.fps:.8f}\n{rows}"
