# Makes a table of bench.sh's lines. Those are a job, its side, the seconds for a run in MPL and in
# the twin, the bytes that it must move, and the four counts after one run and after two.

function duration(seconds) {
    if (seconds < 0.0009995)
        return sprintf("%.3g us", seconds * 1e6)
    return seconds < 0.9995 ? sprintf("%.3g ms", seconds * 1e3) : sprintf("%.3g s", seconds)
}

function share(seconds) {
    return $5 ? sprintf("%.0f%%", $5 / seconds / bandwidth / 1e7) : "-"
}

BEGIN {
    excuses["failed"] = "FAILED"
    excuses["late"] = "did not end within BENCH_SECONDS"
    excuses["skipped"] = "was skipped, for lack of memory"
    row = "| %-14s | %-11s | %-8s | %-8s | %-7s | %-7s | %-6s | %-8s | %-5s | %-9s | %-10s |\n"
    header = sprintf(row, "Job", "Array", "mplc", "Twin", "vs twin", "Of copy", "Twin's", "Launches",
                     "Waits", "Bytes to", "Bytes from")
    printf "%s", header
    gsub(/[^|\n]/, "-", header)
    printf "%s", header
}

$3 in excuses {
    notes = notes $1 " " excuses[$3] ".\n"
    status = status || $3 != "skipped"
    next
}

{
    speed = $4 / $3
    for (i = 6; i <= 9; i++)
        each[i] = NF == 13 ? $(i + 4) - $i : "-"
    launches = each[6] + 0
    printf row, $1, $2 "x" $2, duration($3), duration($4), sprintf("%.2f", speed), share($3), share($4),
        each[6], each[7], each[8], each[9]
    fflush()
}

$1 == "launch" && launches {
    notes = notes "A queued launch takes " duration($3 / launches) ".\n"
}

$1 != "launch" && $1 != "heat-large" {
    logarithms += log(speed)
    if (!jobs++ || speed < least)
        least = speed
}

END {
    print ""
    if (jobs)
        printf "Against %d twins: geometric mean %.2f, least %.2f.\n", jobs, exp(logarithms / jobs), least
    printf "%s", notes
    exit status
}
