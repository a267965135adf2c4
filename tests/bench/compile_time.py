"""Times mplc on a generated program, and clang on its twin in C."""
import statistics
import subprocess
import time

# A stencil, a branch, a loop of uneven length and a reduction. The constants differ from function
# to function, so that no compiler can merge them.
MPL_FUNCTION = """
int step{n}(plural int *cell, plural float *level, int limit)
{{
    plural int sum = *cell + xnetE[1].cell[0] + xnetW[1].cell[0] + {n};
    plural float x = *level;
    plural int count = 0;

    if (sum % {prime} == 0) {{
        x = x * 0.{n}5f + sum;
        sum >>= 1;
    }} else if (sum > limit) {{
        x -= {n}.5f;
        sum ^= {prime};
    }}
    while (x > 1 && count < limit) {{
        x = x * 0.5f - 0.{n}25f;
        count++;
    }}
    for (int k = 0; k < limit; k++)
        sum += (sum >> 3) * k;
    *level = x;
    cell[1] = sum + count;
    return reduceAdd32(count);
}}
"""

C_FUNCTION = """
int step{n}(const int *restrict cell, int *restrict next, float *restrict level, int limit,
            int width, int height)
{{
    int total = 0;
    for (int row = 0; row < width * height; row += width) {{
        for (int i = 0; i < width; i++) {{
            int east = i + 1 < width ? i + 1 : 0, west = i ? i - 1 : width - 1;
            int sum = cell[row + i] + cell[row + east] + cell[row + west] + {n};
            float x = level[row + i];
            int count = 0;

            if (sum % {prime} == 0) {{
                x = x * 0.{n}5f + sum;
                sum >>= 1;
            }} else if (sum > limit) {{
                x -= {n}.5f;
                sum ^= {prime};
            }}
            while (x > 1 && count < limit) {{
                x = x * 0.5f - 0.{n}25f;
                count++;
            }}
            for (int k = 0; k < limit; k++)
                sum += (sum >> 3) * k;
            level[row + i] = x;
            next[row + i] = sum + count;
            total += count;
        }}
    }}
    return total;
}}
"""


def write_source(path, template, lines):
    """`lines` is the length in MPL."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(template.format(n=n, prime=(3, 5, 7, 11)[n % 4])
                            for n in range(lines // MPL_FUNCTION.count("\n"))))
    return path


def mplc_command(tools, lines):
    source = write_source(tools.folder / f"lines-{lines}.m", MPL_FUNCTION, lines)
    return [tools.mplc, *tools.mplc_flags, source]


def seconds_in_turns(*commands):
    """The median for each command, whose last word is its source."""
    times = [[] for _ in commands]
    for _ in range(3):
        for command, own in zip(commands, times):
            if sum(own) < 5:
                start = time.perf_counter()
                subprocess.run([*command, "-O2", "-march=native", "-c", "-o", f"{command[-1]}.o"],
                               check=True)
                own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def measure(tools):
    """A record for each length of program; none without clang."""
    records = []
    for lines in (1000, 4000) if tools.clang else ():
        twin = write_source(tools.folder / f"lines-{lines}.c", C_FUNCTION, lines)
        mplc, clang = seconds_in_turns(mplc_command(tools, lines), [tools.clang, twin])
        records.append({"lines": lines, "mplc": mplc, "clang": clang})
    return records
