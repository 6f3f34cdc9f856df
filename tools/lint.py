#!/usr/bin/env python3
"""Run clang-format and clang-tidy on the C++ files, or on those under the given paths.

clang-tidy skips a file whose text, project headers, flags and checks are as when it last passed.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "simwright-lint"
SOURCE_FOLDERS = ["app", "core", "examples", "plugins", "tests"]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


def source_files(paths: list[str]) -> list[Path]:
    found: set[Path] = set()
    for path in (Path(name).resolve() for name in paths):
        found.update(path.rglob("*") if path.is_dir() else [path])
    return sorted(file for file in found if file.suffix in (".cpp", ".h"))


def compile_flags() -> dict[Path, list[str]]:
    """Each source's flags, without GCC's precompiled header, which clang cannot read."""
    flags: dict[Path, list[str]] = {}
    for entry in json.loads((ROOT / "build" / "compile_commands.json").read_text()):
        words = iter(shlex.split(entry["command"])[1:])
        kept = flags[Path(entry["file"]).resolve()] = []
        for word in words:
            if word in ("-include", "-o", "-c"):
                next(words)
            elif word not in ("-Winvalid-pch", "-Werror"):
                kept.append(word)
    return flags


def project_inputs(file: Path, folders: list[Path], seen: set[Path]) -> set[Path]:
    seen.add(file)
    for name in INCLUDE.findall(file.read_text()):
        for header in ((folder / name).resolve() for folder in [file.parent, *folders]):
            if header.suffix == ".h" and header not in seen and header.is_file():
                project_inputs(header, folders, seen)
    return seen


def tidy(file: Path, flags: list[str]) -> bool:
    folders = [Path(flag[2:]) for flag in flags if flag.startswith("-I")]
    digest = hashlib.sha256(" ".join([str(file), *flags]).replace(str(ROOT), "").encode())
    for path in [ROOT / ".clang-tidy", *sorted(project_inputs(file, folders, set()))]:
        digest.update(path.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run(["clang-tidy-16", "--quiet", str(file), "--", *flags],
                            capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=[str(ROOT / name) for name in SOURCE_FOLDERS])
    parser.add_argument("--fix", action="store_true", help="reformat the files in place")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    files = source_files(arguments.paths)
    mode = ["-i"] if arguments.fix else ["--dry-run", "--Werror"]
    formatted = subprocess.run(["clang-format-16", *mode, *map(str, files)]).returncode == 0

    CACHE.mkdir(parents=True, exist_ok=True)
    flags = compile_flags()
    units = [file for file in files if file.suffix == ".cpp"]
    unbuilt = [file for file in units if file not in flags]
    for file in unbuilt:
        print(f"{file}: no target compiles it")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda file: file in flags and tidy(file, flags[file]), units))

    print(f"clang-format: {'clean' if formatted else 'FAILED'}; clang-tidy: {sum(passed)} of {len(units)} clean")
    return 0 if formatted and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
