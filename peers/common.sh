# Shared by the scripts that measure Sootlight against itself and against osgParticle.
# SOOTLIGHT may name the program to measure; otherwise a release is built.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

"$root/scripts/setup" peers
[ -n "${SOOTLIGHT:-}" ] || "$root/scripts/run" --version >/dev/null
sootlight=${SOOTLIGHT:-$root/build/sootlight}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# build_peer NAME LIBRARY...: makes build-peers/NAME, with every optimisation that may help it.
build_peer() {
    local source=$root/peers/$1.cpp program=$root/build-peers/$1
    mkdir -p "$root/build-peers"
    [ "$program" -nt "$source" ] ||
        g++ -O3 -march=native -rdynamic "$source" -o "$program" \
            -losgParticle -losgUtil -losg -lOpenThreads "${@:2}"
}

# note NAME VALUE: keeps one measurement. Things are measured in turn, round after round, because a
# machine's speed drifts.
note() {
    echo "$2" >>"$scratch/$1.values"
}

median() {
    sort -g "$scratch/$1.values" |
        awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'
}

# bench_once OPTION...: leaves one run's report in $report.
report=$scratch/report.json
bench_once() {
    "$sootlight" bench --runs 1 --json "$report" "$@" >/dev/null
}

# time_fountain NAME PARTICLES OPTION...: notes the median frame, in nanoseconds for each particle.
time_fountain() {
    bench_once "$root/peers/fountain.scene" --no-render --threads 1 --warmup 4.5 --frames 60 \
        --set "sparks.rate=$(($2 / 3))" "${@:3}"

    if ! jq -e ".scenes[0].particles / $2 - 1 | fabs < 0.03" "$report" >/dev/null; then
        echo "$1 ran $(jq .scenes[0].particles "$report") particles, not $2" >&2
        exit 1
    fi
    note "$1" "$(jq '.scenes[0] | .frame_ms.median * 1e6 / .particles' "$report")"
}

# print_ratio LABEL UNIT NAME OVER_NAME
print_ratio() {
    awk -v label="$1" -v unit="$2" -v a="$(median "$3")" -v b="$(median "$4")" \
        'BEGIN { printf "%-46s %8.2f / %6.2f %s = %6.2f\n", label, a, b, unit, a / b }'
}
