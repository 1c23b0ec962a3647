# Shared by the scripts that time the program in turn with release 0.1.0, from this checkout's history.
# SOOTLIGHT may name the program to measure.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$root/build-release
release=$work/build/sootlight
sootlight=${SOOTLIGHT:-$root/build/sootlight}

[ -n "${SOOTLIGHT:-}" ] || "$root/scripts/run" --version >/dev/null
if [ ! -x "$release" ]; then
    mkdir -p "$work/source"
    git -C "$root" archive 899423b | tar -x -C "$work/source"
    cmake -S "$work/source" -B "$work/build" -DCMAKE_BUILD_TYPE=Release -DSOOTLIGHT_INSTALL=OFF >/dev/null
    cmake --build "$work/build" --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null
fi

# frame_ms PROGRAM ARGUMENT...
frame_ms() {
    LP_NUM_THREADS=2 "$1" bench "${@:2}" --runs 1 --json "$work/report.json" >/dev/null 2>&1
    jq '.scenes[0].frame_ms.mean' "$work/report.json"
}

# print_row LABEL: reads the release's time and ours, round after round, and prints the medians.
print_row() {
    jq -rs 'def median: sort | .[length / 2 | floor];
        [range(0; length; 2) as $i | .[$i:$i + 2]] |
        [(map(.[0]) | median), (map(.[1]) | median), (map(.[0] / .[1]) | median)] | @tsv' |
        LC_ALL=C awk -v label="$1" '{ printf "%-22s %9.3g %9.3g %7.2f\n", label, $1, $2, $3 }'
}

printf '%-22s %9s %9s %7s\n' '' '0.1.0, ms' 'now, ms' times
