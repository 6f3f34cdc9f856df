#!/usr/bin/env python3
"""Stands in for the torcs-bin of an SCR-patched TORCS, on loopback.

Like that, it shakes hands and races one car after another, and never drains its sockets. A car does 25 m/s
while its throttle is open, on a lap of 300 m that begins at the line. A robot needs 10 s a lap.

MOCK_FOLDER gets `report.json`. MOCK_PORT is the port of car 0. MOCK_FAULT is `noise`, or a failure, which
happens in the first race only.
"""

import json
import os
import random
import signal
import socket
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

LAP_TICKS = 600
FOLDER = Path(os.environ["MOCK_FOLDER"])
FAULT = os.environ["MOCK_FAULT"]
FLAGS = dict(zip(sys.argv[1::2], sys.argv[2::2]))
CHANCE = random.Random(1)


def value(section: ElementTree.Element, path: str) -> str:
    found = section.find(path)
    assert found is not None, path
    return found.attrib["val"]


def fail_once(fault: str) -> None:
    if FAULT != fault or (FOLDER / "failed").exists():
        return
    (FOLDER / "failed").write_text(str(os.getpid()))
    print("a last word", flush=True)
    if fault.startswith("crash"):
        os.kill(os.getpid(), signal.SIGSEGV)
    if fault.startswith("hang"):
        time.sleep(600)
    sys.exit(0)


@dataclass
class Car:
    index: int
    moved: int = 0
    lap_began: int = 0
    lap_times: list[float] = field(default_factory=list)
    sent: list[bytes] = field(default_factory=list)

    def shake_hands(self) -> None:
        self.udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.udp.bind(("127.0.0.1", int(os.environ["MOCK_PORT"]) + self.index))
        init, self.client = self.udp.recvfrom(1000)
        assert init.startswith(b"SCR(init ") and len(init.split()) == 20, init
        self.udp.sendto(b"***identified***\0", self.client)

    def make_noise(self) -> None:
        old = CHANCE.choice(self.sent[-40:])
        junk = [old, old[:CHANCE.randrange(200)], CHANCE.randbytes(CHANCE.randrange(3000)), b"***identified***\0",
                b"(angle nan)(curLapTime inf)(distFromStart 1e999)(trackPos -)"]
        self.udp.sendto(CHANCE.choice(junk), self.client)

    def take_turn(self, tick: int) -> None:
        groups = {"angle": 0, "curLapTime": round((tick - self.lap_began) / 50, 3), "damage": 0,
                  "distFromStart": self.moved % LAP_TICKS / 2, "totalDistFromStart": 7, "distRaced": self.moved / 2,
                  "fuel": 94, "gear": 1, "lastLapTime": ([0.0] + self.lap_times)[-1], "racePos": 1, "rpm": 4000,
                  "speedX": 90, "track": " ".join(["200"] * 19), "trackPos": 0}
        if FAULT == "noise" and self.sent and CHANCE.random() < 0.5:
            self.make_noise()
        self.sent.append("".join(f"({name} {text})" for name, text in groups.items()).encode() + b"\0")
        self.udp.sendto(self.sent[-1], self.client)
        action = self.udp.recv(1000)
        assert action.startswith(b"(accel "), action
        if tick >= 0 and not action.startswith(b"(accel 0)"):
            self.moved += 1
            if self.moved % LAP_TICKS == 0:
                self.lap_times.append((tick + 1 - self.lap_began) / 50)
                self.lap_began = tick + 1


def write_results(grid: list[tuple[str, int]], cars: list[Car], laps: int) -> None:
    times = {("scr_server", car.index): car.lap_times for car in cars}
    ranks = ""
    for rank, (module, index) in enumerate(reversed(grid), 1):
        own = times.get((module, index), [10.0] * laps)
        numbers = {"idx": index, "laps": len(own), "time": sum(own), "best lap time": min(own, default=0)}
        ranks += f'<section name="{rank}"><attstr name="module" val="{module}"/>'
        ranks += "".join(f'<attnum name="{name}" val="{number}"/>' for name, number in numbers.items()) + "</section>"
    opening = "".join(f'<section name="{name}">' for name in ("A Ring", "Results", "Race", "Rank"))
    file = Path(FLAGS["-l"], "results", Path(FLAGS["-r"]).stem, "results-1.xml")
    file.write_text(f'<params name="Results">{opening}{ranks}{"</section>" * 4}</params>')


def main() -> None:
    race = ElementTree.parse(FLAGS["-r"]).getroot()
    name, category = (value(race, f"*[@name='Tracks']/*/*[@name='{key}']") for key in ("name", "category"))
    assert Path(f"tracks/{category}/{name}/{name}.xml").is_file()
    laps = int(value(race, "*[@name='Race']/*[@name='laps']"))
    grid = [(value(entry, "*[@name='module']"), int(value(entry, "*[@name='idx']")))
            for entry in race.iterfind("*[@name='Drivers']/section")]
    (FOLDER / "report.json").write_text(json.dumps({"flags": FLAGS, "grid": grid, "home": os.environ["HOME"]}))
    for fault in ("crash_at_start", "hang_at_start", "exit_at_start"):
        fail_once(fault)

    cars = [Car(index) for module, index in grid if module == "scr_server"]
    for car in cars:
        car.shake_hands()
    # It ends before the tick that would show the last car's last lap time.
    tick = -49
    while any(len(car.lap_times) < laps for car in cars):
        for car in cars:
            car.take_turn(tick)
        tick += 1
        if tick == 100:
            fail_once("crash")
            fail_once("hang")
    for car in cars:
        car.udp.sendto(b"***shutdown***\0", car.client)
    fail_once("no_results")
    write_results(grid, cars, laps)


if __name__ == "__main__":
    main()
