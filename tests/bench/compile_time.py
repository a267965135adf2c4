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


def seconds_to_compile(command, source, template, functions):
    source.write_text("".join(template.format(n=n, prime=(3, 5, 7, 11)[n % 4])
                              for n in range(functions)))
    times = []
    while len(times) < 3 and sum(times) < 5:
        start = time.perf_counter()
        subprocess.run([*command, "-O2", "-march=native", "-c", source, "-o", f"{source}.o"],
                       check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure(tools):
    """A record for each length of program; none without clang."""
    records = []
    tools.folder.mkdir(exist_ok=True)
    for lines in (1000, 4000) if tools.clang else ():
        functions = lines // MPL_FUNCTION.count("\n")
        records.append({
            "lines": lines,
            "mplc": seconds_to_compile([tools.mplc, *tools.mplc_flags],
                                       tools.folder / f"lines-{lines}.m", MPL_FUNCTION, functions),
            "clang": seconds_to_compile([tools.clang], tools.folder / f"lines-{lines}.c",
                                        C_FUNCTION, functions)})
    return records
