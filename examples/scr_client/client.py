#!/usr/bin/env python3
"""A small SCR client. It drives on any SCR server until that shuts down; replace `drive` with your own."""

import argparse
import contextlib
import math
import re
import socket
import sys

Address = tuple[str, int]
State = dict[str, list[float]]

RAY_ANGLES_DEG = range(-90, 91, 10)
AHEAD = RAY_ANGLES_DEG.index(0)


def drive(state: State) -> dict[str, float]:
    """Keeps to the middle, at a speed that grows with the free road ahead."""
    speed = state["speedX"][0]
    wanted = max(30.0, 10 * math.sqrt(max(state["track"][AHEAD], 0.0)))
    return {
        "accel": min(max((wanted - speed) / 20, 0), 1),
        "brake": min(max((speed - wanted) / 50, 0), 1),
        "steer": min(max(2 * state["angle"][0] - 0.3 * state["trackPos"][0], -1), 1),
        "gear": min(max(int(speed / 50), 0), 5) + 1,
    }


def parse(message: str) -> State:
    groups = re.findall(r"\((\w+) ([^)]*)\)", message)
    return {name: [float(word) for word in words.split()] for name, words in groups}


def shake_hands(udp: socket.socket, server: Address) -> None:
    udp.settimeout(1)
    while True:
        udp.sendto(f"SCR(init {' '.join(map(str, RAY_ANGLES_DEG))})".encode(), server)
        with contextlib.suppress(TimeoutError):
            if udp.recv(4096).startswith(b"***identified***"):
                return udp.settimeout(None)


def race(udp: socket.socket, server: Address) -> bool:
    """Returns whether another race follows."""
    shake_hands(udp, server)
    state: State = {}
    while not (message := udp.recv(4096).decode()).startswith(("***restart***", "***shutdown***")):
        if message.startswith("("):
            state = parse(message)
            udp.sendto("".join(f"({name} {value:g})" for name, value in drive(state).items()).encode(), server)
    if state:
        print(f"raced {state['distRaced'][0]:g} m, last lap {state['lastLapTime'][0]:g} s", flush=True)
    return message.startswith("***restart***")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=3001)
    arguments = parser.parse_args()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        while race(udp, (arguments.host, arguments.port)):
            pass


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"The SCR server cannot be reached: {error}")
