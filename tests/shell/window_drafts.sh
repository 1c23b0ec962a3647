# Unsaved work outlives the window.
. "$(dirname "$0")/common.sh"
. "$source_folder/tests/support/window.sh"

printf 'format = 1\n[particles sparks]\nrate = 100\nlife = 2\nspeed = 3\n' >jet.soot
printf 'format = 1\n[camera]\n[object ground]\n[place jet]\neffect = jet.soot\n' >yard.scene

# runs_as SET...: the window has the state that these changes give.
runs_as() {
    enter ctrl+g 1
    state_hash
    [ "$said" = "$("$sootlight" sim yard.scene --time 1 "${@/#/--set=}" --json | jq -r .hash)" ] || die "not the state of: $*"
}

# Esc closes the help and a prompt before it closes the window.
start yard yard.scene --size 320x200
enter ctrl+f spread
enter Return 25
press F1 Escape ctrl+g Escape
runs_as sparks.spread=25
kill -9 "$program"
wait "$program" || true

start yard yard.scene --size 320x200
grep -q '^yard has 1 unsaved change' err || die "nothing was offered after a kill: $(cat err)"
runs_as
press ctrl+r
hear '^Restored'
runs_as sparks.spread=25
quit

start yard yard.scene --size 320x200
press ctrl+r
hear '^Restored'
press ctrl+s
hear '^Saved jet.soot'
press ctrl+z
runs_as sparks.spread=0
press ctrl+y

# An added collider is an edit like any other.
printf 'v -9 0.2 -9\nv 9 0.2 -9\nv 0 0.2 9\nf 1 2 3\n' >lid.obj
runs_as
without=$said
enter ctrl+o lid.obj
enter ctrl+g 1
state_hash
[ "$said" != "$without" ] || die "the mesh is not in the way"
press ctrl+z
runs_as
quit
[ -z "$(find "$XDG_DATA_HOME" -name 'unsaved-*')" ] || die "a draft outlived its changes: $(cat "$XDG_DATA_HOME"/*/unsaved-*)"
