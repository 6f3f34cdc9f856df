"""Print the Hausdorff distance of two point files by SciPy's cKDTree, and its CPU seconds, as JSON.

Each file holds x, y, z as native doubles.
"""

import json
import sys
import time

import numpy as np
from scipy.spatial import cKDTree


def main() -> None:
    a, b = (np.fromfile(name).reshape(-1, 3) for name in sys.argv[1:3])
    start = time.process_time()
    distance = max(cKDTree(b).query(a)[0].max(), cKDTree(a).query(b)[0].max())
    print(json.dumps({"distance": distance, "cpu_s": time.process_time() - start}))


if __name__ == "__main__":
    main()
