#!/usr/bin/env python3
"""Loads a deck through Simwright's HTTP API, knowing only the drawings, the port's notices and the sensors.

It sends a few vehicles at a time to the lane in which the sensors see the most room, and waits until the sensors
have seen them come in and stand. It follows the run's pace, or sets it if the run is in lock-step.
"""

import argparse
import contextlib
import http.client
import json
import os
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]

CONVOY = 6  # Vehicles sent to a lane at a time.
LOWEST_VEHICLE_M = 0.5
STEADY_READINGS = 3  # So that one false echo changes nothing.
STANDING_S = 3.0
STEP_MS = 500


class Api:
    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc)
        self.headers = {"Content-Type": "application/json"}
        if token := os.environ.get("SIMWRIGHT_API_TOKEN"):
            self.headers["Authorization"] = f"Bearer {token}"

    def connect(self) -> None:
        """Waits a little for the run to begin."""
        for _ in range(100):
            with contextlib.suppress(ConnectionRefusedError):
                return self.connection.connect()
            time.sleep(0.1)

    def call(self, method: str, route: str, body: Json | None = None) -> Json:
        self.connection.request(method, f"/v1/{route}", None if body is None else json.dumps(body), self.headers)
        response = self.connection.getresponse()
        answer: Json = json.load(response)
        if response.status != 200:
            raise RuntimeError(f"{method} {route}: {response.status}: {answer['error']}")
        return answer


@dataclass
class Sensor:
    height_m: float
    along_m: float
    covered: bool = False
    changed_s: float = 0.0
    arrivals: int = 0
    dissent: int = 0

    def read(self, range_m: float | None, time_s: float) -> None:
        if range_m is None:
            return
        covered = range_m < self.height_m - LOWEST_VEHICLE_M
        self.dissent = self.dissent + 1 if covered != self.covered else 0
        if self.dissent == STEADY_READINGS:
            self.covered, self.changed_s, self.dissent = covered, time_s, 0
            self.arrivals += covered


class Controller:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.lock_step: bool = api.call("GET", "status")["lock_step"]
        self.site = api.call("GET", "site")
        self.expected = sum(1 for vehicle in api.call("GET", "vehicles")["vehicles"] if vehicle["loading_lane"])
        self.sensors: dict[str, Sensor] = {}
        self.rows: dict[str, list[Sensor]] = defaultdict(list)
        for entry in sorted((each for each in self.site["sensors"] if each["lane"]), key=itemgetter("along_m")):
            self.sensors[entry["id"]] = Sensor(entry["height_m"], entry["along_m"])
            self.rows[entry["lane"]].append(self.sensors[entry["id"]])
        self.lanes = [lane for lane in self.site["lanes"]
                      if lane["use"] == "parking" and lane["door_deck"] and not lane["via"] and self.rows[lane["id"]]]
        if ship := self.site["ship"]:  # Of lanes with equal room, those in the middle heel the ship least.
            self.lanes.sort(key=lambda lane: float(abs(lane["points"][0][1] - ship["beam_m"] / 2)))
        self.queues: dict[str, deque[Json]] = defaultdict(deque)
        self.queued = self.released = self.last_notice = 0
        self.time_s = -1.0

    def advance(self) -> None:
        """Lets a little time pass, and takes in what happened."""
        if self.lock_step:
            step = self.api.call("POST", "step", {"ms": STEP_MS})
            frames, notices = step["readings"], step["notices"]
        else:
            time.sleep(0.04)
            frames = [self.api.call("GET", "readings")]
            notices = self.api.call("GET", f"notices?after={self.last_notice}")["notices"]
        for frame in frames:
            if frame["time_s"] > self.time_s:
                self.time_s = frame["time_s"]
                for name, range_m in zip(frame["sensors"], frame["ranges_m"]):
                    if name in self.sensors:
                        self.sensors[name].read(range_m, self.time_s)
        for notice in notices:
            self.last_notice = notice["sequence"]
            if notice["type"] == "waitingAreaInNotification":
                self.queues[notice["vehicle"]["loading_lane"]].append(notice["vehicle"])
                self.queued += 1
            elif notice["type"] == "waitingAreaOutNotification":
                self.queues[notice["vehicle"]["loading_lane"]].popleft()
                self.released += 1

    def wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self.advance()

    def room_m(self, lane: Json) -> float:
        """From the lane's start to the last clear sensor before the parked vehicles."""
        room = 0.0
        for sensor in self.rows[lane["id"]]:
            if sensor.covered:
                return room
            room = sensor.along_m
        return float(lane["length_m"])

    def next_for(self, lane: Json, room_m: float) -> Json | None:
        """The longest vehicle at the head of a queue that fits."""
        fitting = [head for head, *_ in filter(None, self.queues.values())
                   if head["class"] in lane["classes"] and head["length_m"] + self.site["parking_gap_m"] <= room_m
                   and head["height_m"] <= lane["clearance_m"] and head["width_m"] <= lane["width_m"]]
        return max(fitting, key=itemgetter("length_m")) if fitting else None

    def release(self, vehicle: Json, deck: str) -> None:
        light, before = f"lights/{vehicle['loading_lane']}", self.released
        self.api.call("PUT", light, {"green": True, "deck": deck})
        self.wait_until(lambda: self.released > before)
        self.api.call("PUT", light, {"green": False})

    def send_convoy(self, lane: Json) -> None:
        row, room, sent = self.rows[lane["id"]], self.room_m(lane), 0
        before = row[0].arrivals
        self.api.call("PUT", f"lanes/{lane['id']}", {"open": True})
        while sent < CONVOY and (vehicle := self.next_for(lane, room)):
            self.release(vehicle, lane["door_deck"])
            room -= vehicle["length_m"] + self.site["parking_gap_m"]
            sent += 1
        self.wait_until(lambda: row[0].arrivals >= before + sent
                        and all(self.time_s - sensor.changed_s > STANDING_S for sensor in row))
        self.api.call("PUT", f"lanes/{lane['id']}", {"open": False})
        print(f"{self.time_s:6.1f} s  {sent} parked in {lane['id']}, {self.room_m(lane):.1f} m left", flush=True)

    def load(self) -> int:
        """Returns the number of vehicles left ashore."""
        self.wait_until(lambda: self.time_s >= 1 and self.queued >= min(CONVOY, self.expected))
        while True:
            if lanes := [lane for lane in self.lanes if self.next_for(lane, self.room_m(lane))]:
                self.send_convoy(max(lanes, key=self.room_m))
            elif self.queued < self.expected:
                self.advance()
            else:
                return self.expected - self.released


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8642/v1", help="as the run announces it")
    api = Api(parser.parse_args().url)
    try:
        api.connect()
        ashore = Controller(api).load()
        status = api.call("POST", "end", {})
    except (OSError, http.client.HTTPException) as error:
        sys.exit(f"The run has not begun, or has ended: {error}")
    except RuntimeError as error:
        sys.exit(str(error))
    print(f"Done at {status['time_s']:.1f} s: {ashore} left ashore, heel {status['heel_deg']:.2f} degrees")
    return 1 if ashore else 0


if __name__ == "__main__":
    sys.exit(main())
