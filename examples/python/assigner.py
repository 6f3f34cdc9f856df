#!/usr/bin/env python3
"""A warehouse task assigner: the closest pair of a free robot and an item goes first. See docs/python.md."""

import json
import sys
from typing import Any

Json = dict[str, Any]


def assign(message: Json, ageing_cells_per_s: float) -> list[Json]:
    """An item counts as nearer the longer it has waited, so that none waits for ever."""
    free = {index: robot["cell"] for index, robot in enumerate(message["robots"])
            if robot["available"] and robot["task"] is None}
    offers = []
    for task in message["tasks"]:
        if task["robot"] is None:
            row, column = task["stops"][0]
            credit = ageing_cells_per_s * (message["time_s"] - task["released_s"])
            offers += [(abs(cell[0] - row) + abs(cell[1] - column) - credit, task["id"], robot)
                       for robot, cell in free.items()]

    robot_of: dict[int, int] = {}
    for _, task_id, robot in sorted(offers):
        if robot in free and task_id not in robot_of:
            robot_of[task_id] = robot
            del free[robot]
    return [{"robot": robot, "task": task_id} for task_id, robot in robot_of.items()]


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        answer = {"id": message["id"]}
        if message["type"] == "start":
            ageing_cells_per_s = message["parameters"].get("ageing_cells_per_min", 3) / 60
        elif message["type"] == "assign":
            answer["assignments"] = assign(message, ageing_cells_per_s)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
