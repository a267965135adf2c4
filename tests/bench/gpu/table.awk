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
    row = "| %-14s | %-11s | %-8s | %-8s | %-7s | %-7s | %-6s | %-8s | %-5s | %-9s | %-10s |\n"
    header = sprintf(row, "Job", "Array", "mplc", "Twin", "vs twin", "Of copy", "Twin's", "Launches",
                     "Waits", "Bytes to", "Bytes from")
    printf "%s", header
    gsub(/[^|\n]/, "-", header)
    printf "%s", header
}

$3 == "failed" || $3 == "skipped" {
    notes = notes $1 ($3 == "failed" ? " FAILED" : " was skipped, for lack of memory") ".\n"
    status = status || $3 == "failed"
    next
}

{
    speed = $4 / $3
    launches = $10 - $6
    printf row, $1, $2 "x" $2, duration($3), duration($4), sprintf("%.2f", speed), share($3), share($4),
        launches, $11 - $7, $12 - $8, $13 - $9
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
