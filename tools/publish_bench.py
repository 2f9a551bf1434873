#!/usr/bin/env python3
"""Turns the benchmark's rows into the tables and the chart of docs/performance.md.

    publish_bench.py ROWS

ROWS holds the output of one or more runs, as `./run performance` makes them. On the page, each
table follows a comment that names it. The tables are also printed.
"""

import argparse
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
MAIN_SIZE = "1920x1080"
PATHS = {"software": "#e09a10", "hardware": "#4a78b5"}  # with their colours in the chart
HEADLINES = [
    "blur, sigma 2",
    "blur, sigma 8",
    "blur, sigma 32",
    "exposure + grade + vignette",
    "HDR bloom",
    "HDR bloom + tonemap + grade + vignette + grain",
    "HDR fxaa",
    "HDR smaa",
    "HDR depth-of-field",
    "HDR god-rays",
    "HDR lut",
]


@dataclass
class Row:
    job: str
    size: str
    path: str
    milliseconds: str
    copies: str
    passes: str
    megabytes: str
    peers: str
    speedup: str
    note: str


# The rows of each job at one size: one for each code path that it was timed on.
Jobs = dict[str, list[Row]]


def read_rows(text: str) -> dict[str, Jobs]:
    sizes: dict[str, Jobs] = {}
    for line in text.splitlines():
        if re.search(r"\| \d+x\d+ \| (software|hardware) \|", line):
            row = Row(*(cell.strip() for cell in line.split("|")[1:-1]))
            sizes.setdefault(row.size, {}).setdefault(row.job, []).append(row)
    return sizes


def markdown(lines: list[dict[str, str]]) -> str:
    """Leaves out the columns that are empty."""
    headings = [heading for heading in lines[0] if any(line[heading] for line in lines)]
    rules = ["---" if heading in ("Job", "Peers, ms", "Note") else "--:" for heading in headings]
    cells = [headings, rules, *([line[heading] for heading in headings] for line in lines)]
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def both(rows: list[Row], field: str) -> str:
    return " / ".join(getattr(row, field) for row in rows if getattr(row, field))


def main_table(jobs: list[list[Row]]) -> str:
    return markdown(
        [
            {
                "Job": rows[0].job,
                "Speed-up": both(rows, "speedup"),
                "ms": both(rows, "milliseconds"),
                "Copies": both(rows, "copies"),
                "Passes": rows[0].passes,
                "MB": both(rows, "megabytes"),
                "Peers, ms": rows[0].peers,
                "Note": rows[0].note,
            }
            for rows in jobs
        ]
    )


def size_table(sizes: dict[str, Jobs]) -> str:
    def cell(rows: list[Row]) -> str:
        speedup = both(rows, "speedup")
        return both(rows, "milliseconds") + (f" ms, {speedup} times" if speedup else " ms")

    return markdown(
        [
            {"Job": job, **{size: cell(jobs[job]) for size, jobs in sizes.items()}}
            for job in next(iter(sizes.values()))
        ]
    )


def chart(jobs: list[list[Row]]) -> str:
    left, top, width, bar, gap = 380, 56, 360, 11, 8
    most = max(int(float(row.speedup)) + 1 for rows in jobs for row in rows)
    bottom = top + len(jobs) * (bar * len(PATHS) + gap)

    def x_of(speedup: float) -> float:
        return left + width * speedup / most

    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f"<text x='{x:.0f}' y='{y}' text-anchor='{anchor}'>{escape(words)}</text>"

    def box(x: float, y: float, length: float, path: str) -> str:
        return f"<rect x='{x}' y='{y}' width='{length:.1f}' height='{bar}' fill='{PATHS[path]}'/>"

    parts = [text(left - 10, 22, "Times as fast as the fastest peer, at 1080p", "end")]
    for i, path in enumerate(PATHS):
        parts += [box(left + 130 * i, 12, bar, path), text(left + 130 * i + 16, 22, f"{path} path")]
    for tick in range(1, most + 1):
        color = "#555" if tick == 1 else "#ddd"
        parts.append(f"<path d='M{x_of(tick):.0f} {top - 6}V{bottom}' stroke='{color}'/>")
        parts.append(text(x_of(tick), top - 12, str(tick), "middle"))
    for i, rows in enumerate(jobs):
        y = top + i * (bar * len(PATHS) + gap)
        peer = min(re.findall(r"(\w+) ([\d.]+)", rows[0].peers), key=lambda p: float(p[1]))[0]
        parts.append(text(left - 10, y + bar + 4, f"{rows[0].job} ({peer})", "end"))
        for j, row in enumerate(rows):
            parts.append(box(left, y + j * bar, x_of(float(row.speedup)) - left, row.path))
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{left + width + 20}' "
        f"height='{bottom + 6}' font-family='sans-serif' font-size='12'>\n"
        "<rect width='100%' height='100%' fill='#fff'/>\n" + "\n".join(parts) + "\n</svg>\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("rows", type=Path)
    output = parser.parse_args().rows.read_text()
    sizes = read_rows(output)
    jobs = sizes.pop(MAIN_SIZE)
    headlines = [jobs.pop(job) for job in HEADLINES]
    tables = {
        "headlines": main_table(headlines),
        "effects": main_table([rows for rows in jobs.values() if len(rows) > 1]),
        "others": main_table([rows for rows in jobs.values() if len(rows) == 1]),
        "sizes": size_table(sizes),
        "browser": output[output.index("| In a page") :],
    }
    page = DOCS / "performance.md"
    text = page.read_text()
    for name, table in tables.items():
        before, comment, after = text.partition(f"<!-- table: {name} -->\n")
        if not comment:
            parser.error(f"{page} has no place for the table of {name}")
        text = before + comment + table + re.sub(r"\A(\|.*\n)*", "", after)
    page.write_text(text)
    (DOCS / "images/speed.svg").write_text(chart(headlines))
    print("\n".join(tables.values()), end="")


if __name__ == "__main__":
    main()
