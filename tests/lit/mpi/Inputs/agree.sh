#!/bin/sh
# Usage: agree.sh PROGRAM RANKS:SHAPE...
# PROGRAM.ranks must print what PROGRAM.threads does.
set -eu
program=$1
shift
for run; do
    export MPL_SHAPE="${run#*:}"
    "$program.threads" >"$program.expected"
    on-ranks "${run%:*}" "$program.ranks" >"$program.out"
    test -s "$program.out"
    diff "$program.expected" "$program.out" || { echo "on $run"; exit 1; }
done
