#!/usr/bin/env python3
"""A warehouse planner: each robot takes the best cell that it can clear by pushing others. See docs/python.md.

This is PIBT (Okumura and others, 2022), with turns on the spot. Like it, it can jam in a dead end.
"""

import json
import math
import random
import sys
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]
HEADINGS = ["east", "south", "west", "north"]
OFFSETS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
AGAINST = "<^>v"


class Floor:
    def __init__(self, rows: list[str]) -> None:
        self.marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"}
        self.blocked: set[Cell] = set()
        self.fields: dict[Cell, dict[Cell, int]] = {}

    def block(self, cells: set[Cell]) -> None:
        if cells != self.blocked:
            self.blocked, self.fields = cells, {}

    def moves(self, cell: Cell, sign: int = 1) -> Iterator[tuple[int, Cell]]:
        """The legal moves from a cell, as a heading and the other cell. A sign of -1 gives those into it."""
        for heading, (down, right) in enumerate(OFFSETS):
            other = (cell[0] + sign * down, cell[1] + sign * right)
            is_open = other in self.marks and (other if sign > 0 else cell) not in self.blocked
            if is_open and AGAINST[heading] not in (self.marks[cell], self.marks[other]):
                yield heading, other

    def distance(self, cell: Cell, goal: Cell) -> float:
        if goal not in self.fields:
            field = self.fields[goal] = {goal: 0}
            queue = deque([goal])
            while queue:
                here = queue.popleft()
                for _, before in self.moves(here, -1):
                    if before not in field:
                        field[before] = field[here] + 1
                        queue.append(before)
        return self.fields[goal].get(cell, math.inf)


class Planner:
    def __init__(self, start: Json) -> None:
        self.floor = Floor(start["floor"]["rows"])
        self.turns_take_a_step: bool = start["turns_take_a_step"]
        self.random = random.Random(start["seed"])
        self.steps_under_way: Counter[int] = Counter()

    def step(self, message: Json) -> list[str]:
        self.floor.block({(row, column) for row, column in message["blocked"]})
        robots = message["robots"]
        cells: list[Cell] = [(robot["cell"][0], robot["cell"][1]) for robot in robots]
        occupant = {cell: index for index, cell in enumerate(cells)}
        actions = ["wait"] * len(robots)
        decided = {index for index, robot in enumerate(robots) if robot["held_for"] > 0}
        claimed = {cells[index] for index in decided}

        def plan(index: int, pushers: set[Cell]) -> bool:
            """False if the robot means to stay. Keeping off its pushers' cells rules out swaps and rings."""
            decided.add(index)
            here, facing = cells[index], HEADINGS.index(robots[index]["heading"])
            row, column = robots[index]["goal"] or here
            options = [(self.floor.distance(cell, (row, column)), cell != here,
                        self.turns_take_a_step and heading != facing, self.random.random(), heading, cell)
                       for heading, cell in [(facing, here), *self.floor.moves(here)]]
            for *_, heading, cell in sorted(options):
                if cell in claimed or cell in pushers:
                    continue
                claimed.add(cell)
                if cell == here:
                    return False
                other = occupant.get(cell)
                if other is not None and other not in decided and not plan(other, pushers | {here}):
                    continue
                if self.turns_take_a_step and heading != facing:
                    actions[index] = "turn_left" if (heading - facing) % 4 == 3 else "turn_right"
                elif other is None or actions[other] in ("forward", *HEADINGS):
                    actions[index] = "forward" if self.turns_take_a_step else HEADINGS[heading]
                return True
            return False

        for index, robot in enumerate(robots):
            has_arrived = robot["goal"] in (None, robot["cell"])
            self.steps_under_way[index] = 0 if has_arrived else self.steps_under_way[index] + 1
        for index in sorted(range(len(robots)), key=lambda i: (robots[i]["idle"], -self.steps_under_way[i])):
            if index not in decided:
                plan(index, set())
        return actions


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        answer = {"id": message["id"]}
        if message["type"] == "start":
            planner = Planner(message)
        elif message["type"] == "step":
            answer["actions"] = planner.step(message)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
