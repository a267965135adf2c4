"""Turns the measurements into tables and a chart.

A row is one job at one size on one thread count: its seconds for each family of versions, which
peers were best, and mplc's memory and share of the machine.
"""
import math
import re
from statistics import geometric_mean

from jobs import GROUPS, job_called

COLUMNS = {"Job": 14, "Array": 14, "Threads": 7, "mplc": 9, "Any shape": 9, "C": 9, "ISPC": 9,
           "vs C": 6, "vs ISPC": 7, "Of peak": 14, "Memory": 10}
WHOLE_COLUMNS = {"Group": 8, "Job": 9, "Array": 9, "Threads": 7, "mplc": 9, "C": 9, "vs C": 6}
PEERS = {"c": ("C with OpenMP", "#2a6fb0"), "ispc": ("ISPC", "#d9822b")}


def duration(seconds):
    if seconds is None:
        return "-"
    unit, scale = next(((unit, scale) for unit, scale in [("ns", 1e9), ("µs", 1e6), ("ms", 1e3)]
                        if seconds * scale < 999.5), ("s", 1))
    return f"{seconds * scale:.3g} {unit}"


def ratio(row, slower, faster="mpl"):
    seconds = row["seconds"]
    return seconds[slower] / seconds[faster] if slower in seconds and faster in seconds else None


def times(value):
    return "-" if value is None else f"{value:.{2 if value >= 0.1 else 3}f}"


def line(cells, widths):
    return "| " + " | ".join(str(cell).ljust(width) for cell, width in zip(cells, widths)) + " |"


def table(headings, rows):
    widths = [max(len(str(cell)) for cell in column) for column in zip(headings, *rows)]
    return "\n".join(line(cells, widths) for cells in [headings, ["-" * w for w in widths], *rows])


def heading(columns):
    widths = columns.values()
    return line(columns, widths) + "\n" + line(["-" * width for width in widths], widths)


def array_of(row):
    return row["array"] + (" AVX2" if row["avx2"] else "")


def row_line(row):
    share = "-"
    if row["shares"]:
        kind = max(row["shares"], key=row["shares"].get)
        share = f"{row['shares'][kind]:.0%} {kind}"
    memory = f"{row['memory'] / 1e6:.0f}/{row['allowance'] / 1e6:.0f} MB" if row["memory"] else "-"
    return line([row["job"], array_of(row), row["threads"],
                 *(duration(row["seconds"].get(family)) for family in ("mpl", "mpl-any", "c", "ispc")),
                 times(ratio(row, "c")), times(ratio(row, "ispc")), share, memory], COLUMNS.values())


def whole_line(row):
    return line([job_called(row["job"]).group, row["job"], array_of(row), row["threads"],
                 duration(row["seconds"].get("mpl")), duration(row["seconds"]["c"]),
                 times(ratio(row, "c"))], WHOLE_COLUMNS.values())


def in_group(rows, group):
    return [row for row in rows if job_called(row["job"]).group == group]


def by_job(rows, value):
    """Each job's geometric mean, so that a job with more sizes counts no more than another."""
    values = {}
    for row in rows:
        if value(row) is not None:
            values.setdefault(row["job"], []).append(value(row))
    return {job: geometric_mean(numbers) for job, numbers in values.items()}


def summary_line(name, rows, value, worst=min):
    means = by_job(rows, value)
    if not means:
        return None
    job = worst(means, key=means.get)
    row = worst((row for row in rows if value(row) is not None), key=value)
    return [name, times(geometric_mean(means.values())), f"{times(means[job])} {job}",
            f"{times(value(row))} {row['job']}, {array_of(row)}, {row['threads']} thr."]


def summary(rows):
    native = [row for row in rows if not row["avx2"]]
    alone = {(row["job"], row["side"]): row["seconds"].get("mpl") for row in native
             if row["threads"] == 1}

    def scaling(row):
        one = alone.get((row["job"], row["side"]))
        return one / row["seconds"]["mpl"] if one and row["threads"] == 2 else None

    lines = [
        summary_line("Speed against C with OpenMP", native, lambda row: ratio(row, "c")),
        summary_line("Speed against ISPC", native, lambda row: ratio(row, "ispc")),
        summary_line("Speed against ISPC, both on AVX2", [row for row in rows if row["avx2"]],
                     lambda row: ratio(row, "ispc")),
        summary_line("Speed against scalar C, one thread", native, lambda row: ratio(row, "scalar")),
        summary_line("Speed of two threads against one", native, scaling),
        summary_line("Time for any shape, below 512x512", [r for r in native if r["side"] < 512],
                     lambda row: ratio(row, "mpl-any"), max),
        summary_line("Time for any shape, from 512x512", [r for r in native if r["side"] >= 512],
                     lambda row: ratio(row, "mpl-any"), max),
    ]
    return summary_table("Ratio", lines)


def summary_table(title, lines):
    return table([title, "Geometric mean", "Worst job", "Worst row"], list(filter(None, lines)))


def group_summary(rows):
    """A mean for each group and thread count. Rows for AVX2 count only if there are no others."""
    rows = [row for row in rows if not row["avx2"]] or rows
    return summary_table("Speed against C with OpenMP", [
        summary_line(f"{title}, {threads} thr.",
                     [row for row in in_group(rows, group) if row["threads"] == threads],
                     lambda row: ratio(row, "c"))
        for group, title in GROUPS.items() for threads in sorted({row["threads"] for row in rows})])


def target_table(records):
    def figure(value, is_share):
        return f"{value:.1%}" if is_share else f"{value:.2f}"

    return table([GROUPS["targets"], "Time", "Against", "Ratio", "Goal", "Met"],
                 [[r["title"], *map(duration, r["seconds"]), figure(r["ratio"], r["goal"] < 1),
                   f"{r['bound']} {figure(r['goal'], r['goal'] < 1)}", "yes" if r["is_met"] else "no"]
                  for r in records])


def compile_table(records):
    return table(["Lines of MPL", "mplc -O2", "clang -O2, the twin in C", "Ratio"],
                 [[r["lines"], duration(r["mplc"]), duration(r["clang"]), times(r["mplc"] / r["clang"])]
                  for r in records])


def chart(rows):
    """Bars on a logarithmic axis, from the line where mplc and the peer are level."""
    native = [row for row in rows if not row["avx2"]]
    series = {peer: means for peer in PEERS if (means := by_job(native, lambda row: ratio(row, peer)))}
    values = [math.log2(value) for means in series.values() for value in means.values()]
    low, high = math.floor(min(*values, 0) - 0.3), math.ceil(max(*values, 0) + 0.3)
    jobs = list(series["c"])
    width, left, top, pitch, bar = 720, 130, 60, 34, 13
    bottom = top + pitch * len(jobs)

    def x_of(value):
        return left + (math.log2(value) - low) / (high - low) * (width - left - 30)

    def text(x, y, words, style=""):
        return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 30}" '
             f'width="{width}" font-family="sans-serif" font-size="12" fill="#222">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(left, 22, "How many times as fast as each peer is mplc?", 'font-size="15"')]
    for power in range(low, high + 1):
        x = x_of(2 ** power)
        parts += [f'<path d="M{x:.0f} {top - 4}V{bottom}" stroke="{"#ddd" if power else "#222"}"/>',
                  text(x, bottom + 18, f"{2 ** power:g}", 'text-anchor="middle"')]
    parts += [text(left - 12, top + pitch * i + bar + 4, job, 'text-anchor="end"')
              for i, job in enumerate(jobs)]
    for place, (peer, means) in enumerate(series.items()):
        name, colour = PEERS[peer]
        parts += [f'<rect x="{left + 140 * place}" y="33" width="12" height="12" fill="{colour}"/>',
                  text(left + 140 * place + 18, 43, name)]
        for job, value in means.items():
            y, end = top + pitch * jobs.index(job) + bar * place, x_of(value)
            parts += [f'<path d="M{x_of(1):.0f} {y}H{end:.0f}v{bar - 1}H{x_of(1):.0f}z" fill="{colour}"/>',
                      text(end + (4 if value >= 1 else -4), y + 10, times(value),
                           f'font-size="10" text-anchor="{"start" if value >= 1 else "end"}"')]
    return "\n".join([*parts, "</svg>", ""])


def write_page(page, results):
    """Replaces the measured part of the page, and the chart beside it."""
    rows, whole = results["rows"], results["whole"]
    picture = page.with_suffix(".svg")
    picture.write_text(chart(rows))
    parts = [results["machine"], group_summary(rows + whole), "### The twelve",
             f"![mplc's speed against its peers, job by job]({picture.name})",
             summary(rows), "\n".join([heading(COLUMNS), *map(row_line, rows)]),
             "### The idioms", "\n".join([heading(WHOLE_COLUMNS), *map(whole_line, whole)]),
             "### Targets", target_table(results["targets"])]
    if results["compile"]:
        parts += ["### Compile time", compile_table(results["compile"])]
    measured = "\n\n".join(["", *parts, ""])
    page.write_text(re.sub(r"(?s)(?<=<!-- measured -->).*(?=<!-- end -->)", lambda _: measured,
                           page.read_text()))
