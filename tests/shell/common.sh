# Shared by the shell tests. Their arguments are the program and the source folder.
set -euo pipefail
sootlight=$1
source_folder=$2
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

die() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS PATTERN ARGUMENT...: the pattern is looked for in stdout on success, else in stderr.
expect() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    "$sootlight" "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || die "sootlight $*: status $status, not $wanted: $(cat err)"
    grep -qE -- "$pattern" "$([ "$wanted" = 0 ] && echo out || echo err)" ||
        die "sootlight $*: no '$pattern' in: $(cat out err)"
}

png_size() {
    od -An -tu1 -j16 -N8 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'
}
