# The example for small processors builds against the library alone, and stays within its block.
. "$(dirname "$0")/common.sh"

# A sanitizer's build of the library needs its runtime.
library=$(dirname "$sootlight")/libsootlight.a
flags=()
if nm "$library" 2>/dev/null | grep __asan >/dev/null; then
    flags=(-fsanitize=address,undefined)
fi
cc -std=c11 "${flags[@]}" -I "$source_folder/src" "$source_folder/examples/embedded.c" "$library" -lm -o embedded

# count_last EFFECT FRAMES TEST: how many pixels of the last frame pass an awk test.
count_last() {
    ./embedded "$1" "$2" 2>err | tail -c $((320 * 240)) | od -An -v -tu1 -w1 | awk "\$1 $3" | wc -l
}

[ "$(count_last flares 25 '== 255')" -gt 20 ] || die "the flares' heads do not saturate"
flash=$(count_last screen 5 '> 0')
wall=$(count_last screen 40 '> 0')
[ "$flash" -gt 0 ] && [ "$wall" -gt $((20 * flash)) ] || die "the flash covers $flash pixels, and the wall $wall"
[ "$(count_last screen 240 '> 0')" = 0 ] || die "the screen has not cleared"
