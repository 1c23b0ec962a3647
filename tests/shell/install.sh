# An installed program runs from any folder, and the installed library can be built against.
. "$(dirname "$0")/common.sh"

cmake --install "$(dirname "$sootlight")" --prefix "$scratch/prefix" >/dev/null
sootlight=$scratch/prefix/bin/sootlight
"$sootlight" render flares --time 1 --size 64x36 -o flares.png
[ "$(png_size flares.png)" = 64x36 ] || die "no picture"

cc -std=c11 "$source_folder/examples/sparks.c" -I prefix/include \
    "$(find prefix -name libsootlight.a)" -lm -o sparks
./sparks | grep -q '^1000 sprites' || die "the example's output: $(./sparks)"
