"""Holds `marey fix` to its contract, from outside: `repair.py MAREY [TEST...]`."""

import csv
import json
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from bvh import Array, Take, about, length, moved, popped, read
from puppet import ANKLE, BONE, Puppet

RATES = (30, 120)


@dataclass
class Repair:
    before: Take
    after: Take
    messages: str
    # Its JSON, that of its one file, and its row of the report.
    whole: Any
    file: Any
    row: dict[str, str]

    def kinds(self, member: str) -> list[str]:
        return sorted({finding["kind"] for finding in self.whole[member]})


def drifting(puppet: Puppet, speed: float) -> Puppet:
    """The whole body skates forwards, at this many metres a second."""
    puppet.error[:, 2] += speed * puppet.time
    return puppet


def way(places: Array) -> Array:
    return np.asarray(places[-1] - places[0])


class Contract(unittest.TestCase):
    marey = ""

    def fix(self, puppet: Puppet, *options: str, limit: float = 0.1) -> Repair:
        """Every repair is held to the limit, adds no pop, and says how far it moved the body."""
        with tempfile.TemporaryDirectory() as name:
            source, fixed, report = (Path(name) / file for file in ("in.bvh", "out.bvh", "report.csv"))
            source.write_text(puppet.bvh())
            command = [self.marey, "fix", str(source), str(fixed), "--unit", "cm", "--up", "y", "--json"]
            done = subprocess.run([*command, "--report", str(report), *options], capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr)
            whole = json.loads(done.stdout)
            row = next(csv.DictReader(report.read_text().splitlines()))
            repair = Repair(read(source), read(fixed), done.stderr, whole, whole["files"][0], row)
        distance = moved(repair.before, repair.after)
        self.assertLessEqual(distance, limit)
        self.assertEqual(popped(repair.before, repair.after), [])
        self.assertAlmostEqual(float(row["moved"]), repair.file["moved"], delta=0.01)
        self.assertGreater(repair.file["moved"] / 1000, distance - 0.005)
        if repair.file["shortened"] == 0:
            self.assertLess(repair.file["moved"] / 1000, 2 * distance + 0.005)
        return repair

    def assert_near(self, found: Array, wanted: Array, within: float) -> None:
        self.assertLess(np.abs(found - wanted).max(), within)

    def test_skating_is_mended_and_the_travel_stays(self) -> None:
        # At the greater height the knees are all but straight as the heels land.
        for fps, height, speed in ((30, 0.84, 0.15), (120, 0.84, -0.12), (30, 0.878, 0.12), (120, 0.878, 0.12)):
            with self.subTest(fps=fps, height=height):
                repair = self.fix(drifting(Puppet(fps, 5).walk(stride=0.8, height=height), speed))
                self.assertGreater(repair.before.support_slide(), 0.1)
                self.assertLess(repair.after.support_slide(), 0.002)
                self.assert_near(way(repair.after["Hips"]), way(repair.before["Hips"]), 0.06)
                self.assertEqual(repair.whole["remaining"], [])
                self.assertRegex(repair.messages, r"moved a joint by up to \d+ mm \(\w+, frame \d+\)")

    def test_steps_stay_steps_however_low(self) -> None:
        for fps, lift, size in ((30, 0.03, 0.2), (120, 0.01, 0.2), (30, 0, 0.25), (120, 0.015, 0.05)):
            with self.subTest(fps=fps, lift=lift):
                puppet = Puppet(fps, 4.4)
                puppet.step("Left", 0.6, 1.6, (0, 0, size), lift)
                puppet.step("Right", 2, 3, (0, 0, size), lift)
                puppet.hips += puppet.eased(0.6, 3) * (0, 0, size)
                # A slip at the end gives the repair something to do.
                puppet.error += puppet.eased(3.3, 3.9) * (0.05, 0, 0)
                repair = self.fix(puppet)
                self.assertEqual(repair.kinds("findings"), ["slide"])
                for toe in ("LeftToe", "RightToe"):
                    self.assertAlmostEqual(way(repair.after[toe])[2], size, delta=0.005)
                    self.assertLess(abs(way(repair.after[toe][round(3.2 * fps) :])[0]), 0.002)

    def test_a_pivot_is_no_slide(self) -> None:
        for behind in (-0.13, -0.06, 0.05):
            puppet = Puppet(60, 3)
            for side in puppet.feet:
                puppet.feet[side] = about("Y", 70 * puppet.eased(1, 1.7)[:, 0])
                puppet.ankles[side] += puppet.feet[side] @ (0, 0, behind) - (0, 0, behind)
            self.assertEqual(self.fix(puppet).kinds("findings"), [], behind)

    def test_stairs_and_ramps_are_ground(self) -> None:
        for fps, rise, stride in ((30, 0.34, 0.56), (120, -0.34, 0.56), (30, 0.08, 1.0), (120, -0.15, 0.9)):
            with self.subTest(fps=fps, rise=rise):
                repair = self.fix(drifting(Puppet(fps, 5).walk(rise, stride, 0.78), 0.06))
                self.assertEqual(repair.kinds("findings"), ["slide"])
                self.assertEqual((repair.file["tilt"], repair.file["shift"]), (0, 0))
                self.assert_near(repair.after.feet()[..., 1], repair.before.feet()[..., 1], 0.005)
                self.assertLess(repair.after.support_slide(), 0.002)
                heights = [contact["height"] for contact in repair.file["contacts"] if contact["part"] == "left foot"]
                self.assert_near(np.diff(heights), np.array(1000 * rise), 2)

    def test_a_ramp_is_named_and_can_be_denied(self) -> None:
        puppet = Puppet(30, 5).walk(0.1, 1.0, 0.8)
        self.assertIn("a ramp of 5.7°", self.fix(puppet).messages)
        self.assertAlmostEqual(self.fix(puppet, "--flat").file["tilt"], 5.7, delta=0.2)

    def test_a_low_kerb_is_ground(self) -> None:
        puppet = Puppet(30, 6).walk(height=0.8)
        puppet.step("Left", 2.86, 3.3, (0, 0.045, 0), 0)
        puppet.step("Right", 3.41, 3.85, (0, 0.045, 0), 0)
        puppet.hips += puppet.eased(3, 4) * (0, 0.045, 0)
        self.assertEqual(self.fix(puppet).kinds("findings"), [])

    def test_a_clip_that_ends_as_it_began_still_does(self) -> None:
        puppet = Puppet(30, 3.3)
        puppet.step("Left", 0.5, 0.9, (0, 0, 0.3), 0.05)
        puppet.step("Left", 1.8, 2.2, (0, 0, -0.3), 0.05)
        puppet.error += puppet.eased(2.3, 3) * (0.08, 0, 0)
        repair = self.fix(puppet)
        self.assertLess(repair.after.support_slide(), repair.before.support_slide() + 0.001)
        self.assert_near(np.diff(repair.after.points()[:, [0, -1]], axis=1)[:, 0], way(repair.after["Hips"]), 0.004)

    def test_a_repeated_first_frame_is_no_fault(self) -> None:
        puppet = Puppet(30, 3).walk()
        puppet.time[0] = puppet.time[1]
        for places in (puppet.hips, *puppet.ankles.values()):
            places[0] = places[1]
        self.assertEqual(self.fix(puppet).kinds("findings"), [])

    def test_a_climb_is_no_seam(self) -> None:
        repair = self.fix(Puppet(30, 1.1).walk(0.34, 0.56, 0.78), "--loop")
        self.assertAlmostEqual(way(repair.after["Hips"])[1], 0.34, delta=0.001)

    def test_a_climb_far_above_the_floor_does_not_float(self) -> None:
        puppet = Puppet(30, 3).walk(0.4, 0.1, 0.75)
        puppet.error[:, 1] = 2
        self.assertEqual(self.fix(puppet).kinds("findings"), [])

    def test_feet_that_were_not_checked_are_said_to_be(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            rod = Path(name) / "rod.bvh"
            rod.write_text(
                "HIERARCHY ROOT rod\n{ OFFSET 0 0 0 CHANNELS 1 Xrotation End Site\n{ OFFSET 0 9 0 } }\n"
                "MOTION\nFrames: 3\nFrame Time: 0.1\n0\n1\n2\n"
            )
            for command in (["check", str(rod)], ["fix", str(rod), f"{name}/rod.anim"]):
                done = subprocess.run([self.marey, *command, "--report", f"{name}/a.csv"], capture_output=True, text=True)
                self.assertIn("no faults in the joints; the feet were not checked", done.stdout + done.stderr)
                self.assertIn(",not checked,", (Path(name) / "a.csv").read_text())

    def test_a_foot_stays_on_its_box(self) -> None:
        puppet = Puppet(30, 5)
        puppet.step("Left", 0.5, 1.2, (0, 0.25, 0.3), 0.12)
        puppet.hips += puppet.eased(1.4, 2.5) * (0, -0.03, 0.15)
        puppet.error += puppet.eased(3, 4) * (0.05, 0, 0)
        repair = self.fix(puppet)
        self.assert_near(repair.after["LeftToe"][40:, 1], np.array(0.25), 0.003)
        self.assert_near(repair.after["Hips"][:, 1], repair.before["Hips"][:, 1], 0.01)
        self.assertLess(abs(way(repair.after["LeftToe"][40:])[0]), 0.002)

    def test_a_take_is_levelled_if_body_and_floor_lean_alike(self) -> None:
        for fps, axis, degrees in ((30, "X", 8), (30, "X", -4), (120, "X", -15), (30, "X", 29), (30, "Z", 12)):
            with self.subTest(axis=axis, degrees=degrees):
                repair = self.fix(Puppet(fps, 5, camera=about(axis, degrees)).walk())
                self.assertAlmostEqual(repair.file["tilt"], abs(degrees), delta=0.3)
                self.assert_near(repair.after.feet()[..., 1].min(axis=0), np.array(0.0), 0.005)
                self.assertIn("tilted the take by", repair.messages)

    def test_too_much_travel_is_left_unless_asked_for(self) -> None:
        puppet = drifting(Puppet(30, 5).walk(), 0.6)
        left = self.fix(puppet)
        self.assertAlmostEqual(way(left.after["Hips"])[2], way(left.before["Hips"])[2], delta=0.06)
        self.assertEqual((left.kinds("remaining"), left.row["status"]), (["slide"], "faults"))
        allowed = int(left.messages.split("--max-move ")[1].split("cm would allow")[0])

        shortened = self.fix(puppet, "--max-move", f"{allowed}cm", limit=allowed / 100)
        self.assertEqual(shortened.whole["remaining"], [])
        lost = way(shortened.before["Hips"])[2] - way(shortened.after["Hips"])[2]
        self.assertGreater(lost, 1)
        self.assertAlmostEqual(shortened.file["shortened"] / 1000, lost, delta=0.2)
        self.assertIn("shortened the travel by", shortened.messages)

    def test_a_body_that_sinks_is_raised_or_left(self) -> None:
        for fps in RATES:
            puppet = Puppet(fps, 8).walk()
            dip = puppet.eased(2.5, 3.5) - puppet.eased(4.5, 5.5)
            puppet.error = dip * (0, -0.07, 0)
            raised = self.fix(puppet)
            self.assertGreater(raised.after.feet()[..., 1].min(), -0.01)
            self.assert_near(raised.after.knee_bend("Left"), raised.before.knee_bend("Left"), 8)

            puppet.error = dip * (0, -0.25, 0)
            left = self.fix(puppet)
            deep = dip[:, 0] == 1
            self.assert_near(left.after.points()[:, deep], left.before.points()[:, deep], 0.005)
            self.assertEqual(left.kinds("remaining"), ["penetration"])
            self.assertIn("cm would allow such a move", left.messages)

    def test_a_knee_on_the_floor_stays_there(self) -> None:
        puppet = Puppet(30, 6)
        puppet.step("Left", 0.3, 1, (0, 0, 0.45), 0.08)
        puppet.step("Right", 1.1, 1.8, (0, 0, -0.4), 0.05)
        puppet.hips += puppet.eased(0.2, 0.8) * (0, -0.12, 0) + puppet.eased(1.8, 3) * (0, ANKLE + BONE - 0.8, -0.02)
        # The other foot sinks into the floor, which would raise the body and the knee with it.
        puppet.ankles["Left"] += puppet.eased(3.5, 4.5) * (0, -0.04, 0)
        repair = self.fix(puppet)
        self.assertIn("right knee", [contact["part"] for contact in repair.file["contacts"]])
        self.assertGreater(repair.after["LeftToe"][:, 1].min(), -0.005)
        self.assert_near(repair.after["RightLeg"][100:], repair.before["RightLeg"][100:], 0.003)

    def test_noise_that_cancels_makes_no_shake(self) -> None:
        puppet = Puppet(120, 2)
        noise = np.random.default_rng(1).normal(0, 0.6, (len(puppet.time), 1)) * (1, 0, 0)
        puppet.added = {"LeftUpLeg": -noise, "LeftLeg": 2 * noise, "LeftFoot": -noise}
        repair = self.fix(puppet)
        self.assertEqual(repair.kinds("findings"), ["jitter"])
        before, after = (length(np.diff(take["LeftToe"], 2, axis=0)).mean() for take in (repair.before, repair.after))
        self.assertLessEqual(after, before)

    def test_spikes_and_jitter_are_mended(self) -> None:
        for fps in RATES:
            clean = self.fix(Puppet(fps, 5).walk()).before
            puppet = Puppet(fps, 5).walk()
            puppet.added = {joint: 0 * puppet.error for joint in ("RightArm", "LeftLeg", "Spine")}
            puppet.added["RightArm"][fps, 1] = 70
            puppet.added["LeftLeg"][2 * fps, 0] = 25
            puppet.added["Spine"][3 * fps : 4 * fps] = np.random.default_rng(2).normal(0, 2, (fps, 3))
            repair = self.fix(puppet)
            self.assertEqual((repair.kinds("findings"), repair.kinds("remaining")), (["jitter", "spike"], []))
            self.assert_near(repair.after.feet(), clean.feet(), 0.02)
            self.assert_near(repair.after["RightHand"][: 2 * fps], clean["RightHand"][: 2 * fps], 0.005)
            head = list(clean.places).index("Head")
            self.assertLess(repair.after.accelerations()[head].mean(), repair.before.accelerations()[head].mean() / 2)

    def test_a_flick_at_every_step_is_no_spike(self) -> None:
        for frames, kinds in (((20, 53, 86, 119), []), ((53,), ["spike"]), ((20, 60, 101), ["spike"])):
            puppet = Puppet(30, 5).walk()
            puppet.added["LeftToe"] = 0 * puppet.error
            puppet.added["LeftToe"][list(frames), 0] = -30
            self.assertEqual(self.fix(puppet).kinds("findings"), kinds, frames)

    def test_flips_are_one_finding(self) -> None:
        puppet = Puppet(30, 5).walk()
        for joint in ("LeftArm", "Head"):
            puppet.added[joint] = 360.0 * (np.arange(len(puppet.time))[:, None] // 9 % 2) * (1, 0, 0)
        repair = self.fix(puppet)
        self.assertEqual([finding["kind"] for finding in repair.whole["findings"]], ["flip"])
        self.assertEqual((repair.whole["remaining"], repair.file["moved"]), ([], 0))

    def test_small_gaps_that_add_up_are_a_seam(self) -> None:
        puppet = Puppet(60, 3.3)
        for joint in ("Spine", "Chest", "LeftArm", "LeftForeArm"):
            puppet.added[joint] = puppet.time[:, None] / 3.3 * (0, 1.5, 0)
        puppet.hips += puppet.time[:, None] / 3.3 * (0.02, 0, 0)
        puppet.added["Hips"] = puppet.time[:, None] / 3.3 * (0, 0, 2.5)
        repair = self.fix(puppet, "--loop")
        self.assertGreater(float(length(way(repair.before["LeftHand_end"]))), 0.02)
        self.assert_near(repair.after.points()[:, -1], repair.after.points()[:, 0], 0.002)


if __name__ == "__main__":
    Contract.marey = sys.argv.pop(1)
    unittest.main()
