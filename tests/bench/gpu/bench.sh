#!/bin/sh
# Usage: bench.sh FOLDER [--check] [JOB...]
# Times the programs in FOLDER beside their twins in OpenCL, on the device that MPL_DEVICE chooses.
# docs/gpu.md describes the table. --check compares the results on a small array, and times nothing.
set -eu
export LC_ALL=C

# A job, its program, and the side of its array on a GPU and on a processor.
JOBS='heat heat 8192 2048
life life 16384 4096
mandelbrot mandelbrot 4096 512
flow flow 2048 1024
dslash dslash 1024 256
smith-waterman smith-waterman 1024 128
cg cg 4096 1024
bitonic bitonic 2048 512
heat-large heat 16384 16384
launch heat 64 64'
LARGE_MIB=6000
SECONDS_EACH=3
deadline=$(($(date +%s) + ${BENCH_SECONDS:-3600}))

folder=$1
shift
is_check=false
[ "${1-}" != --check ] || { is_check=true && shift; }
for name; do
    echo "$JOBS" | cut -d' ' -f1 | grep -qxF -e "$name" ||
        { echo "No job is called '$name'. There are:" $(echo "$JOBS" | cut -d' ' -f1) >&2 && exit 2; }
done
chosen=" $* "

is_chosen() {
    case $chosen in "  " | *" $1 "*) ;; *) return 1 ;; esac
}

# Runs the job's program in the time that is left, and returns 124 if that is too short.
run() {
    left=$((deadline - $(date +%s)))
    [ $left -gt 0 ] || return 124
    timeout --foreground -k 2 $left "$folder/$program" "$@"
}

# The launches, waits, bytes to the device and bytes from it, in a process that makes $1 runs.
counts() {
    (export MPL_TRAFFIC=1 && run run "$1" 2>&1) |
        awk '$1 == "mpl:" && $3 == "launches," { print $2, $4, $6, $11 }'
}

# Gives a line for each job: its name and side, and then its times and counts, or why it has none.
measure() {
    echo "$JOBS" | while read -r job program side small_side; do
        is_chosen "$job" || continue
        [ "$kind" = gpu ] || side=$small_side
        if [ "$job" = heat-large ] && [ "$mebibytes" -lt $LARGE_MIB ]; then
            echo "$job $side skipped"
            continue
        fi
        export MPL_SHAPE="${side}x$side"
        if times=$(run time $SECONDS_EACH); then
            echo "$job $side $times $(counts 1) $(counts 2)"
        elif [ $? = 124 ]; then
            echo "$job $side late"
        else
            echo "$job $side failed"
        fi
    done
}

if $is_check; then
    for program in $(echo "$JOBS" | cut -d' ' -f2 | sort -u); do
        ! is_chosen "$program" || MPL_SHAPE=64x64 "$folder/$program" check
    done
    exit
fi

description=$("$folder/describe")
read -r kind mebibytes bandwidth number name <<END
$description
END
export MPL_DEVICE="$number"
echo "$name: $mebibytes MiB, copies at $bandwidth GB/s"
echo
measure | awk -v bandwidth="$bandwidth" -f "$(dirname "$0")/table.awk"
