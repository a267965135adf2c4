# Usage: agree.sh PROGRAM "SHAPE..." [ARGUMENT...]
# On each shape, PROGRAM must print exactly what PROGRAM.twin does, with one thread and with three.
# The twin can read PROGRAM.random's output, if that has been built.
set -eu
program=$1 shapes=$2
shift 2

for MPL_SHAPE in $shapes; do
    export MPL_SHAPE
    [ $((${MPL_SHAPE%x*} * ${MPL_SHAPE#*x})) -le "${TEST_MOST_PES:-1000000000}" ] || continue
    echo "shape $MPL_SHAPE"
    { [ ! -e "$program.random" ] || "$program.random"; } | "$program.twin" "$@" >"$program.want"
    for threads in ${TEST_THREADS:-1 3}; do
        MPL_THREADS=$threads "$program" "$@" >"$program.got"
        diff "$program.want" "$program.got"
    done
done
