"""Runs every benchmark, or those named, each in a process of its own.

With --against, an earlier commit runs its own version of each benchmark just before this checkout does.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from tests.releases import ROOT, Release

NAMES = (
    "sql",
    "shaping",
    "ranking",
    "logs",
    "clusters",
    "accuracy",
    "diagnosis",
    "discovery",
    "brief",
    "answers",
    "commands",
    "features",
    "storm",
    "kills",
    "soak",
)


def measure(name: str, label: str, root: Path = ROOT, python: Path | str = sys.executable) -> bool:
    print(f"\n{name}{label}", flush=True)
    variables = {"SRE_TEST_DATA": str(ROOT.parent / "shared"), **os.environ}
    return subprocess.run([python, "-m", f"benchmarks.{name}"], cwd=root, env=variables).returncode == 0


def release_at(name: str) -> Release:
    """Installs are kept by commit, so a name that moves, such as a branch's, is resolved first."""
    found = subprocess.run(["git", "rev-parse", "--short", name], cwd=ROOT, capture_output=True, text=True)
    if found.returncode:
        sys.exit(f"This clone has no commit {name}.")
    return Release(found.stdout.strip())


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--against", metavar="COMMIT", type=release_at)
    asked = parser.parse_args()
    earlier, failed = asked.against, []
    if earlier:
        earlier.install()
    for name in asked.names or NAMES:
        if earlier and (earlier.folder / f"benchmarks/{name}.py").exists():
            label = f", at {earlier.commit}"
            if not measure(name, label, earlier.folder, earlier.python):
                failed.append(name + label)
        if not measure(name, ", now" if earlier else ""):
            failed.append(name)
    sys.exit(f"Could not measure: {', '.join(failed)}" if failed else 0)


main()
