"""Read a CSV with pandas, and print as JSON the time that took and each column's mean."""

import json
import sys
import time

import pandas


def main(path: str) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    table = pandas.read_csv(path)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    means = {name: float(table[name].mean()) for name in table.columns}
    print(json.dumps({"wall_s": wall, "cpu_s": cpu, "means": means}))


if __name__ == "__main__":
    main(sys.argv[1])
