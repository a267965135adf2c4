#!/bin/sh
# Usage: on-shapes.sh PROGRAM [SHAPE...]
# Runs a self-checking program on odd shapes, alone and with every kernel split between threads.
program=$1
shift
[ $# -gt 0 ] || set -- 1x1 5x3 1x70 64x8 100x37 131x129
for shape; do
    [ $((${shape%x*} * ${shape#*x})) -le "${TEST_MOST_PES:-1000000000}" ] || continue
    for threads in ${TEST_THREADS:-1 3}; do
        output=$(MPL_SHAPE=$shape MPL_THREADS=$threads MPL_SPLIT=always "$program")
        if [ "$?$output" != 0ok ]; then
            echo "$output (MPL_SHAPE=$shape MPL_THREADS=$threads)"
            exit 1
        fi
    done
done
