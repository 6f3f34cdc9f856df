#!/usr/bin/env python3
"""A car deck detector: whatever hides the floor for long enough is a vehicle. See docs/python.md."""

import json
import sys
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
CAR_LENGTH_M = 4.4


@dataclass
class Passage:
    begin_s: float
    end_s: float
    height_m: float = 0


class Detector:
    def __init__(self, start: Json) -> None:
        self.site = start
        self.min_height_m: float = start["parameters"].get("min_height_m", 0.3)
        self.min_passage_s: float = start["parameters"].get("min_passage_s", 0.3)
        self.passages: dict[int, Passage] = {}
        self.tracks: list[Json] = []
        self.counted = 0
        # Only the first post of a parking lane counts, so that no vehicle counts twice.
        over_parking = [(post["along_m"], index, post["lane"]) for index, post in enumerate(start["posts"])
                        if post["lane"] is not None and start["lanes"][post["lane"]]["use"] == "parking"]
        self.gates = {lane: index for _, index, lane in sorted(over_parking, reverse=True)}

    def detect(self, message: Json) -> Json:
        now = message["time_s"]
        findings = []
        for index, (post, reading) in enumerate(zip(self.site["posts"], message["ranges"])):
            if reading in (None, "no_return"):
                continue
            height = post["height_m"] - reading
            if height >= self.min_height_m:
                passage = self.passages.setdefault(index, Passage(now, now))
                passage.end_s = now
                passage.height_m = max(passage.height_m, height)
            elif (over := self.passages.pop(index, None)) and now - over.begin_s >= self.min_passage_s:
                track = self.count(post["lane"], over) if self.gates.get(post["lane"]) == index else 0
                findings.append({"pattern": "length", "post": index, "track": track, **vars(over)})
        if message["phase"] == "unloading":
            self.tracks.clear()
        return {"findings": findings, "tracks": self.tracks}

    def count(self, lane: int, passage: Passage) -> int:
        """Takes the vehicle for a car that parks behind the others."""
        ahead = sum(track["lane"] == lane for track in self.tracks)
        front = self.site["lanes"][lane]["length_m"] - ahead * (CAR_LENGTH_M + self.site["parking_gap_m"])
        self.counted += 1
        self.tracks.append({"number": self.counted, "lane": lane, "along_m": front - CAR_LENGTH_M / 2,
                            "length_m": CAR_LENGTH_M, "height_m": passage.height_m, "standing": True})
        return self.counted


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        answer = {"id": message["id"]}
        if message["type"] == "start":
            detector = Detector(message)
        elif message["type"] == "detect":
            answer |= detector.detect(message)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
