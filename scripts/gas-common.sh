# Sourced by the gas scripts: writes the standard problems into a scratch folder, and goes there.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
sootlight=${SOOTLIGHT:-$root/build/sootlight}
[ -n "${SOOTLIGHT:-}" ] || "$root/scripts/run" --version >/dev/null
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# write_problem NAME, with the effect's sections on the standard input. The stage is empty.
write_problem() {
    { echo 'format = 1' && cat; } >"$1.soot"
    printf 'format = 1\n[camera]\n[place it]\neffect = %s.soot\n' "$1" >"$1.scene"
}

# One step of the scene is 0.01 s of the gas.
write_problem sedov <<'END'
[gas g]
count      = 32768
extent     = 1 1 1
boundary   = periodic
density    = 1
pressure   = 1e-5
gamma      = 1.6666667
energy     = 1
time_scale = 0.6
END
