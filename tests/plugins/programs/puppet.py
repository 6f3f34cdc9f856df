#!/usr/bin/env python3
"""A program that decides nothing, or misbehaves as its parameters say. It keeps what it is told in a diary."""

import json
import os
import signal
import subprocess
import sys
import time


def misbehave(mode: str) -> None:
    if mode == "crash":
        raise ValueError("the puppet broke")
    if mode == "signal":
        os.kill(os.getpid(), signal.SIGKILL)
    if mode == "quit":
        sys.exit(0)
    if mode == "orphan":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        with open("child.pid", "w") as file:
            file.write(str(child.pid))
        os._exit(3)
    if mode == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(60)
    if mode == "chatter":
        sys.stderr.write("chatter\n" * 100_000)
    while mode == "flood_stdout":
        sys.stdout.write("x" * 65536)
    while mode == "flood_stderr":
        sys.stderr.write("flood" * 10_000)


def main() -> None:
    with open("puppet.pid", "w") as file:
        file.write(str(os.getpid()))
    print("last words", file=sys.stderr)
    with open("diary.jsonl", "a", buffering=1) as diary:
        for line in sys.stdin:
            message = json.loads(line)
            print(json.dumps({**message, "argv": sys.argv[1:]}), file=diary)
            answer = {"id": message["id"]}
            if message["type"] == "start":
                parameters = message["parameters"]
            elif message["id"] == 1:
                misbehave(parameters.get("mode", ""))
                if "line" in parameters:
                    print(parameters["line"])
                    continue
            if message["type"] == "step":
                answer["actions"] = ["wait"] * len(message["robots"])
            print(json.dumps(answer))
    with open("farewell", "w"):
        pass
    if parameters.get("mode") == "linger":
        time.sleep(60)


if __name__ == "__main__":
    main()
