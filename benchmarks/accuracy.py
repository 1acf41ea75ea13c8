"""How often `sre-bot triage --case` finds the true service in labelled public incidents.

The command sees copies of the cases with the labels removed. SRE_TEST_DATA names the folder that holds
incidents/.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.figures import report

INCIDENTS = Path(os.environ.get("SRE_TEST_DATA", Path(__file__).parents[2] / "shared")) / "incidents"
INPUTS = ("alert_time", "alerting_service")


def copy_without_labels(folder, destination):
    labels = json.loads((folder / "case.json").read_text())
    shutil.copytree(
        folder, destination, ignore=shutil.ignore_patterns("case.json"), copy_function=shutil.copyfile
    )
    destination.chmod(0o700)
    (destination / "case.json").write_text(
        json.dumps({name: labels[name] for name in INPUTS if name in labels})
    )
    return labels


def triage(folders):
    command = [sys.executable, "-m", "sre_bot", "triage", "--format", "json", "--case", *map(str, folders)]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return {
        brief["case"]: [suspect["service"] for suspect in brief["suspects"]]
        for brief in map(json.loads, lines)
    }


def main():
    folders = sorted(path.parent for path in INCIDENTS.glob("*/case.json"))
    if not folders:
        print(f"Accuracy was not measured: no cases in {INCIDENTS}; set SRE_TEST_DATA")
        return
    with tempfile.TemporaryDirectory() as scratch:
        labels = {folder.name: copy_without_labels(folder, Path(scratch, folder.name)) for folder in folders}
        suspects = triage(Path(scratch, name) for name in labels)
    systems = defaultdict(list)
    for name, label in labels.items():
        systems[label["dataset"]].append(name)
    for system, names in [*sorted(systems.items()), ("all", list(labels))]:
        for top, place, target in ((1, "first", 68), (3, "in the top three", 85)):
            hits = sum(labels[name]["root_cause_service"] in suspects[name][:top] for name in names)
            title = f"True service {place}, {system} ({hits} of {len(names)})"
            report(title, 100 * hits / len(names), "%", at_least=target if system == "all" else None)


if __name__ == "__main__":
    main()
