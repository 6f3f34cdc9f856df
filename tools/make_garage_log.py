#!/usr/bin/env python3
"""Writes the synthetic garage log and its event list in scenarios/cardeck. It shares no code with the simulator."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

START = datetime(2026, 3, 14, 7, 30)
DURATION_S = 295.0
CEILING_M = 2.4
BEAM_RADIUS_M = 0.3
OUTLIER_SHARE = 0.02
LOST_SHARE = 0.01
# The logger is off during this time, and S5 repeats its last reading from that one on.
OUTAGE_S = (150.0, 153.5)
S5_STICKS_S = 170.0
# The lane of each sensor, and its distance from that lane's start.
SENSORS = {"S1": ("in", 12.0), "S2": ("in", 15.2), "S3": ("in", 18.4),
           "S4": ("out", 12.0), "S5": ("out", 15.2), "S6": ("out", 18.4)}
# Heights at distances behind the front, in metres.
PROFILES = {
    "car": [(0.0, 0.65), (1.1, 0.95), (1.8, 1.45), (3.2, 1.45), (3.9, 1.0), (4.4, 0.9)],
    "van": [(0.0, 0.8), (0.8, 1.05), (1.5, 1.8), (4.8, 1.8)],
    "motorcycle": [(0.0, 0.55), (0.5, 1.05), (0.9, 1.5), (1.2, 1.5), (1.5, 0.85), (2.0, 0.8)],
    "person": [(0.0, 1.45), (0.1, 1.75), (0.2, 1.75), (0.3, 1.45)],
}


@dataclass
class Mover:
    kind: str
    lane: str
    start_s: float
    speed: float
    # It stands for `stop_s` once its front has come this far.
    stop_at_m: float = 0.0
    stop_s: float = 0.0

    def front_at(self, time: float) -> float:
        driven = (time - self.start_s) * self.speed
        return driven if driven < self.stop_at_m else max(self.stop_at_m, driven - self.stop_s * self.speed)

    def time_at(self, front: float) -> float:
        return self.start_s + front / self.speed + (self.stop_s if front > self.stop_at_m else 0)

    def height_under(self, along: float, time: float) -> float:
        """The highest point in the beam."""
        profile = PROFILES[self.kind]
        behind = self.front_at(time) - along
        heights = [0.0]
        for (near, near_height), (far, far_height) in zip(profile, profile[1:]):
            ends = max(near, behind - BEAM_RADIUS_M), min(far, behind + BEAM_RADIUS_M)
            if ends[0] <= ends[1]:
                heights += [near_height + (far_height - near_height) * (end - near) / (far - near) for end in ends]
        return max(heights)


def make_movers(draw: random.Random) -> list[Mover]:
    ways = {"in": "car van car motorcycle person car car van car car motorcycle car",
            "out": "car car person van motorcycle car car van car car"}
    movers = []
    for lane, kinds in ways.items():
        slot_s = (DURATION_S - 20) / len(kinds.split())
        for number, kind in enumerate(kinds.split()):
            speed = 1.3 if kind == "person" else draw.uniform(3.6, 5.5)
            movers.append(Mover(kind, lane, 3 + number * slot_s + draw.uniform(0, 4), speed))
    movers[2].stop_at_m, movers[2].stop_s = 17.2, 9.0
    movers[7].speed = 1.6
    movers[13].stop_at_m, movers[13].stop_s = 15.8, 12.0
    return movers


def stamp(time: float) -> str:
    return (START + timedelta(seconds=time)).isoformat(" ", "milliseconds")


def log_lines(movers: list[Mover], draw: random.Random) -> list[str]:
    lines = ["time," + ",".join(f"{name} (cm)" for name in SENSORS)]
    cells = dict.fromkeys(SENSORS, "")
    time = 0.0
    while time < DURATION_S:
        for name, (lane, along) in SENSORS.items():
            height = max(mover.height_under(along, time) for mover in movers if mover.lane == lane)
            metres = CEILING_M - height + draw.gauss(0, 0.008)
            if draw.random() < OUTLIER_SHARE:
                metres = draw.uniform(0.2, 6.5)
            is_lost = draw.random() < LOST_SHARE
            if name != "S5" or time < S5_STICKS_S:
                cells[name] = "" if is_lost else str(round(metres * 100))
        if not OUTAGE_S[0] <= time < OUTAGE_S[1]:
            lines.append(stamp(time) + "," + ",".join(cells.values()))
        time += draw.uniform(0.09, 0.115)
    return lines


def event_lines(movers: list[Mover]) -> list[str]:
    """As someone would note them from a video: to half a second."""
    events = []
    for mover in movers:
        length = PROFILES[mover.kind][-1][0]
        for name, (lane, along) in SENSORS.items():
            if lane != mover.lane or mover.kind == "person":
                continue
            arrival = mover.time_at(along - BEAM_RADIUS_M)
            events.append((arrival, name, "passage", mover.kind))
            if mover.speed < 3:
                events.append((arrival, name, "slow", mover.kind))
            if mover.stop_s > 0 and -BEAM_RADIUS_M <= mover.stop_at_m - along <= length + BEAM_RADIUS_M:
                events.append((mover.time_at(mover.stop_at_m), name, "stop", mover.kind))
    return ["time,sensor,event,note"] + [",".join([stamp(round(2 * time) / 2)[:-2], *rest])
                                         for time, *rest in sorted(events)]


def main() -> None:
    draw = random.Random(1)
    movers = make_movers(draw)
    folder = Path(__file__).resolve().parent.parent / "scenarios" / "cardeck"
    (folder / "garage-synthetic.csv").write_text("\n".join(log_lines(movers, draw)) + "\n")
    (folder / "garage-synthetic-events.csv").write_text("\n".join(event_lines(movers)) + "\n")


if __name__ == "__main__":
    main()
