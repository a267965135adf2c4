# Usage: agree.sh PROGRAM "SHAPE..." [ARGUMENT...]
# On each shape, PROGRAM must print exactly what PROGRAM.twin does, with one thread and with three.
# The twin can read PROGRAM.random's output, if that has been built.
set -eu
program=$1 shapes=$2
shift 2

for MPL_SHAPE in $shapes; do
    export MPL_SHAPE
    echo "shape $MPL_SHAPE"
    { [ ! -e "$program.random" ] || "$program.random"; } | "$program.twin" "$@" >"$program.want"
    for threads in 1 3; do
        MPL_THREADS=$threads "$program" "$@" >"$program.got"
        diff "$program.want" "$program.got"
    done
done
