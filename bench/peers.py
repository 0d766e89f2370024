"""Times Python peers beside chirpvk_bench, and prints CSV."""

import csv
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import torch

Work = Callable[[], object]
# The cases that a peer stands beside, its name, and its work.
Peers = Iterator[tuple[list[str], str, Work]]


def group_ms(work: Work, repeats: int) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(repeats):
        work()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / repeats


def measure(work: Work) -> float:
    """The median of five groups of about 10 ms, after half a second of warm-up, as in chirpvk_bench."""
    work()
    repeats = 1
    warm_until = time.monotonic() + 0.5
    while time.monotonic() < warm_until:
        repeats = max(1, round(10 / group_ms(work, repeats)))
    return statistics.median(group_ms(work, repeats) for _ in range(5))


def chirpvk_times(program: str, prefix: str) -> dict[str, float]:
    command = [program, f"--benchmark_filter=^{prefix}", "--benchmark_format=json"]
    results = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["benchmarks"]
    return {r["name"].removeprefix(prefix).split("/iterations")[0]: r["real_time"] for r in results}


def compare(prefix: str, peers: Peers) -> None:
    """Runs the benchmarks whose names start with the prefix, in the program that the command line names."""
    if len(sys.argv) != 2:
        sys.exit(f"usage: python3 {sys.argv[0]} build/bin/chirpvk_bench")
    ours = chirpvk_times(sys.argv[1], prefix)
    theirs: dict[str, list[tuple[str, str]]] = {}
    with torch.no_grad():
        for cases, peer, work in peers:
            milliseconds = measure(work)
            for case in cases:
                theirs.setdefault(case, []).append((peer, f"{milliseconds:.5g}"))
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["case", "chirpvk_ms", "peer", "peer_ms"])
    for case, milliseconds in ours.items():
        table.writerows([case, f"{milliseconds:.5g}", *peer] for peer in theirs.get(case, [("", "")]))
