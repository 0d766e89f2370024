"""Rewrites the tables and the plot of docs/performance.md from the benchmarks' output.

Usage: python3 bench/report.py [--fft fft.csv] [--graphics graphics.csv] [--audio audio.csv] [--calls calls.json]
                               [--features features.json] [--convolution convolution.csv] [--filters filters.json]
                               [--planning planning.json] [--random random.csv] [--singles singles.csv]
"""

import argparse
import csv
import json
import re
from math import factorial, prod
from pathlib import Path
from statistics import geometric_mean, median

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent.parent / "docs"
NAMES = {"chirpvk_ms": "chirpvk", "cufft_ms": "cuFFT", "vkfft_ms": "VkFFT"}
FAMILIES = "Powers of two", "Prime factors up to 31", "Larger primes"
GROUPS = "Complex", "Real", "Several axes", "Double"
SUMMARIES: dict[str, tuple[str, ...]] = {
    **{group: (group,) for group in GROUPS},
    "The last three together": GROUPS[1:],
    "All": GROUPS,
}
Row = dict[str, str]


def read_csv(file: Path) -> list[Row]:
    with file.open(newline="") as lines:
        return list(csv.DictReader(lines))


def table(header: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(header) - 1)
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, rule, *rows])


def milliseconds(cell: str) -> str:
    return f"{float(cell):.3f}" if cell else ""


def three_digits(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:.0f}"


def speed_up(row: Row, peer: str) -> float | None:
    return float(row[peer]) / float(row["chirpvk_ms"]) if row[peer] and row["chirpvk_ms"] else None


def over_best_peer(row: Row) -> float | None:
    return min(filter(None, (speed_up(row, peer) for peer in ("cufft_ms", "vkfft_ms"))), default=None)


def ratio_text(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.2f}"


def group_of(row: Row) -> str:
    kind, precision, *shape = row["case"].split()
    if kind.startswith("dct") or precision.startswith("f16"):
        return ""
    if precision == "f64":
        return "Double"
    if len(shape) > 1:
        return "Several axes"
    return "Complex" if kind == "c2c" else "Real"


def fft_summary(rows: list[Row]) -> str:
    lines = []
    for title, groups in SUMMARIES.items():
        cases = [row for row in rows if group_of(row) in groups]
        if len(set(map(group_of, cases))) < len(groups):
            continue
        ratios = [list(filter(None, (speed_up(row, peer) for row in cases))) for peer in ("cufft_ms", "vkfft_ms")]
        worst = min(cases, key=lambda row: over_best_peer(row) or float("inf"))
        means = [ratio_text(geometric_mean(values) if values else None) for values in ratios]
        lines.append([title, str(len(cases)), *means, f"{ratio_text(over_best_peer(worst))} at {worst['case']}"])
    return table(["Kind", "Cases", "Over cuFFT", "Over VkFFT", "Worst against the faster peer"], lines)


def fft_table(rows: list[Row]) -> str:
    def cells(row: Row) -> list[str]:
        ratios = [float(row["chirpvk_ms"]) / float(row["copy_ms"]), over_best_peer(row)]
        others = [milliseconds(row[name]) for name in ("inverse_ms", "in_place_ms")]
        return [row["case"], *(milliseconds(row[name]) for name in NAMES), *map(ratio_text, ratios), *others]

    times = [f"{name}, ms" for name in NAMES.values()]
    header = ["Case", *times, "In copies", "Over the faster peer", "Inverse, ms", "In place, ms"]
    return table(header, [cells(row) for row in rows])


def peer_table(rows: list[Row]) -> str:
    def cells(row: Row) -> list[str]:
        times = [milliseconds(row["chirpvk_ms"]), row["peer"], milliseconds(row["peer_ms"])]
        return [row["case"], *times, ratio_text(speed_up(row, "peer_ms"))]

    return table(["Case", "chirpvk, ms", "Peer", "Peer, ms", "Over the peer"], [cells(row) for row in rows])


def calls_table(file: Path) -> str:
    rows = []
    for result in json.loads(file.read_text())["benchmarks"]:
        notes = [f"{result[name]:.1f} {name}" for name in ("GB/s", "host_MiB", "device_MiB") if name in result]
        name = result["name"].split("/iterations")[0]
        rows.append([name, three_digits(result["real_time"]), ", ".join(notes).replace("_", " ")])
    if not any(notes for _, _, notes in rows):
        return table(["Benchmark", "ms"], [row[:2] for row in rows])
    return table(["Benchmark", "ms", ""], rows)


def planning_table(file: Path) -> str:
    times: dict[str, dict[str, float]] = {"Cold": {}, "VkFFT, cold": {}, "From a cache file": {}}
    for result in json.loads(file.read_text())["benchmarks"]:
        case, library, *_ = result["name"].split("/")
        times["Cold" if library == "chirpvk" else "VkFFT, cold"][case] = result["real_time"]
        if library == "chirpvk":
            times["From a cache file"][case] = result["cached_ms"]
    times["The same, up to 8192 points"] = {
        case: time for case, time in times["From a cache file"].items() if prod(map(int, case.split()[2:])) <= 8192
    }

    def cells(title: str, cases: dict[str, float]) -> list[str]:
        worst = max(cases, key=cases.__getitem__)
        return [
            title,
            str(len(cases)),
            three_digits(median(cases.values())),
            f"{three_digits(cases[worst])} at {worst}",
        ]

    return table(["Plan", "Cases", "Median, ms", "Longest, ms"], [cells(*entry) for entry in times.items()])


def losses(ratios: dict[str, float]) -> str:
    lost = sorted((ratio, case) for case, ratio in ratios.items() if round(ratio, 2) < 1)
    return f"It loses {len(lost)}: " + ", ".join(f"{ratio_text(ratio)} at `{case}`" for ratio, case in lost) + "."


def random_tables(rows: list[Row]) -> str:
    ratios = {row["case"]: ratio for row in rows if (ratio := speed_up(row, "cufft_ms"))}
    mean = ratio_text(geometric_mean(ratios.values()))
    return f"Over {len(ratios)} cases the geometric mean is {mean} times cuFFT's speed. {losses(ratios)}"


def singles_table(rows: list[Row]) -> str:
    def cells(row: Row) -> list[str]:
        times = [f"{1000 * float(row[name]):.1f}" for name in ("chirpvk_ms", "cufft_ms")]
        return [row["case"], *times, ratio_text(speed_up(row, "cufft_ms"))]

    return table(["Case", "chirpvk, µs", "cuFFT, µs", "Over cuFFT"], [cells(row) for row in rows])


def filter_tables(file: Path) -> dict[str, str]:
    """The kinds of case that have every filter make one table, and the rest another."""
    kinds: dict[str, dict[str, tuple[float, float | None]]] = {}
    for result in json.loads(file.read_text())["benchmarks"]:
        kind, name = result["name"].split("/iterations")[0].removeprefix("filter ").split(": ")
        kinds.setdefault(kind, {})[name] = result["real_time"], result.get("times_npp")

    def cell(time: float, ratio: float | None) -> str:
        return three_digits(time) + (f" ({ratio_text(ratio)})" if ratio else "")

    def grid(names: list[str], with_mean: bool) -> str:
        chosen = {kind: cases for kind, cases in kinds.items() if list(cases) == names}
        rows = [[name, *(cell(*cases[name]) for cases in chosen.values())] for name in names]
        if with_mean:
            means = (geometric_mean(ratio for _, ratio in cases.values() if ratio) for cases in chosen.values())
            rows.append(["Geometric mean", *(f"({ratio_text(mean)})" for mean in means)])
        return table(["Filter", *chosen], rows)

    usual, *others = dict.fromkeys(tuple(cases) for cases in kinds.values())
    return {
        "filters": grid(list(usual), True),
        "more filters": "\n\n".join(grid(list(names), False) for names in others),
    }


def length_of(row: Row) -> int:
    return int(row["case"].split()[2])


def family_of(length: int) -> str:
    if length.bit_count() == 1:
        return FAMILIES[0]
    return FAMILIES[1] if factorial(31) ** 30 % length == 0 else FAMILIES[2]


def plot(rows: list[Row]) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "chirpvk"})
    figure, panels = plt.subplots(1, 3, figsize=(11, 3.8), sharey=True, layout="constrained")
    for axes, family in zip(panels, FAMILIES, strict=True):
        cases = [row for row in rows if group_of(row) == "Complex" and family_of(length_of(row)) == family]
        for (column, name), marker in zip(NAMES.items(), "os^", strict=True):
            timed = sorted((row for row in cases if row[column]), key=length_of)
            shares = [100 * float(row["copy_ms"]) / float(row[column]) for row in timed]
            axes.plot([length_of(row) for row in timed], shares, marker=marker, label=name, zorder=3 - len(axes.lines))
        axes.set_xscale("log", base=2)
        axes.set(title=family, xlabel="Complex float points", ylim=(0, 105))
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("Bandwidth, % of a plain copy's")
    panels[-1].legend()
    figure.savefig(DOCS / "performance.svg", metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in (
        "--fft",
        "--graphics",
        "--audio",
        "--convolution",
        "--calls",
        "--features",
        "--filters",
        "--planning",
        "--random",
        "--singles",
    ):
        parser.add_argument(flag, type=Path)
    files = parser.parse_args()
    sections = {}
    if files.fft:
        rows = read_csv(files.fft)
        lost = losses({row["case"]: ratio for row in rows if (ratio := over_best_peer(row))})
        sections.update({"fft summary": f"{fft_summary(rows)}\n\n{lost}", "fft": fft_table(rows)})
        plot(rows)
    if files.graphics:
        sections["graphics"] = fft_summary(read_csv(files.graphics))
    if files.audio:
        sections["audio"] = peer_table(read_csv(files.audio))
    if files.convolution:
        sections["convolution"] = peer_table(read_csv(files.convolution))
    if files.filters:
        sections.update(filter_tables(files.filters))
    if files.planning:
        sections["planning"] = planning_table(files.planning)
    if files.random:
        sections["random"] = random_tables(read_csv(files.random))
    if files.singles:
        sections["singles"] = singles_table(read_csv(files.singles))
    if files.calls:
        sections["calls"] = calls_table(files.calls)
    if files.features:
        sections["features"] = calls_table(files.features)

    page = DOCS / "performance.md"
    text = page.read_text()
    for name, body in sections.items():
        text = re.sub(f"(<!-- {name} -->\n).*?(<!-- end -->)", f"\\1{body}\n\\2", text, flags=re.DOTALL)
    page.write_text(text)


if __name__ == "__main__":
    main()
