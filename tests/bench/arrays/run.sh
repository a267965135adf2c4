# Usage: run.sh MPLC FOLDER
# Builds the programs beside this script in FOLDER, and runs them.
set -eu
mplc=$1 out=$2 here=$(dirname "$0")
mkdir -p "$out"

"$mplc" "$here/costs.m" -o "$out/costs"
"$out/costs"

for type in float "unsigned char"; do
    "$mplc" "-DT=$type" "$here/edges.m" -o "$out/edges"
    for shape in 256x256 1024x1024 1920x1080; do
        MPL_THREADS=1 MPL_SHAPE=$shape "$out/edges"
    done
done

cc -O3 -march=native -ffp-contract=off -c "$here/loops.c" -o "$out/loops.o"
"$mplc" "$here/bins.m" "$out/loops.o" -o "$out/bins"
for threads in 1 2; do
    printf 'reduceBins, MPL_THREADS=%s, ' $threads
    MPL_THREADS=$threads MPL_SHAPE=1024x1024 "$out/bins"
done
