# The packages install, and all that is in them works outside the checkout.
. "$(dirname "$0")/common.sh"
build=$(dirname "$sootlight")
version=$("$sootlight" --version | cut -d' ' -f2)

runs_from() {
    "$1/bin/sootlight" render flares --time 1 --size 64x36 --quality low -o flares.png
    [ "$(png_size flares.png)" = 64x36 ] || die "no picture from $1"
    rm flares.png
}

cpack --config "$build/CPackConfig.cmake" -B packages >cpack.log || die "$(cat cpack.log)"

# ---- The .deb, installed by dpkg into a root of its own
if command -v dpkg-shlibdeps >/dev/null; then
    depends=$(dpkg-deb --field packages/*.deb Depends)
    [[ $depends == *libsdl2* && $depends == *libegl1* ]] || die "the package needs only $depends"

    mkdir -p root/var/lib/dpkg/{info,updates}
    : >root/var/lib/dpkg/status

    # The package's scripts call ldconfig, which must not touch the real system.
    mkdir stand_ins
    ln -s /bin/true stand_ins/ldconfig
    in_root=(env PATH="$scratch/stand_ins:$PATH" dpkg --root="$scratch/root"
        --log="$scratch/dpkg.history" --force-not-root,depends,bad-path,script-chrootless)
    "${in_root[@]}" --install packages/*.deb >dpkg.log 2>&1 || die "$(cat dpkg.log)"
    runs_from root/usr
    "${in_root[@]}" --purge sootlight >dpkg.log 2>&1 || die "$(cat dpkg.log)"
    [ ! -e root/usr ] || die "removing the package left files"
fi

# ---- The tarball, unpacked anywhere
prefix=$scratch/unpacked
mkdir "$prefix"
tar -xf packages/*.tar.gz -C "$prefix" --strip-components 1
runs_from "$prefix"
sootlight=$prefix/bin/sootlight
examples=$prefix/share/doc/sootlight/examples
lib=$(dirname "$(find "$prefix" -name libsootlight.a)")

# check_library NAME PREFIX NEEDS: static and shared, it has its header's functions and no other name.
check_library() {
    cc -E -P -I"$prefix/include" "$prefix/include/$1.h" | grep -v '^typedef' |
        grep -oE "\b$2[a-z0-9_]*\(" | tr -d '(' | sort -u >declared
    [ -s declared ] || die "no functions were found in $1.h"
    nm -g --defined-only "$lib/lib$1.a" | awk 'NF == 3 { print $3 }' | sort | diff declared - ||
        die "the names of lib$1.a"
    nm -D --defined-only "$lib/lib$1.so" | awk '{ print $3 }' | sort | diff declared - ||
        die "the names of lib$1.so"
    ! objdump -p "$lib/lib$1.so" | grep NEEDED | grep -vE " ($3)\.so" || die "lib$1 needs more than $3"
}
check_library sootlight soot_ 'libc|libm'
check_library sootlight_render soot_render 'libc|libm|libsootlight|ld-linux.*'
size -A "$lib/libsootlight.a" | awk '$1 ~ /^\.t?(data|bss)/ && $1 !~ /rel\.ro/ && $2 > 0 { exit 1 }' ||
    die "the library has a global variable"

# The headers stand alone, in C and in C++.
export PKG_CONFIG_PATH=$lib/pkgconfig
strict=(-Wall -Wextra -Wpedantic -Werror)
[ "$(pkg-config --modversion sootlight)" = "$version" ] || die "the version in sootlight.pc"
printf '#include <sootlight_render.h>\n#include <stdio.h>\nint main(void) { puts(soot_version()); }\n' >version.c
for compiler in 'cc -std=c99' 'c++ -x c++ -std=c++11' 'c++ -x c++ -std=c++20'; do
    $compiler "${strict[@]}" version.c $(pkg-config --cflags --libs sootlight-render) -o version
    [ "$(LD_LIBRARY_PATH=$lib ./version)" = "$version" ] || die "the version from $compiler"
done
cc -static "$examples/sparks.c" $(pkg-config --static --cflags --libs sootlight) -o sparks
./sparks | grep -q '^1000 sprites' || die "the example's output: $(./sparks)"

# The CMake package, through the installed examples and then for the shared library.
mkdir host
cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(host C)
find_package(sootlight $version REQUIRED)
add_subdirectory("$examples" examples)
add_executable(version ../version.c)
target_link_libraries(version PRIVATE sootlight::shared)
END
{ cmake -S host -B host/build -DCMAKE_PREFIX_PATH="$prefix" && cmake --build host/build; } \
    >host.log 2>&1 || die "$(cat host.log)"
host/build/examples/sparks | grep -q '^1000 sprites' || die "the example, built by CMake"

# The example with no OpenGL links none, and its fire is redder than the sky ever is.
[ "$(wc -l <"$examples/pixels.c")" -lt 100 ] || die "the example of plain pixels is too long"
! ldd host/build/examples/pixels | grep -E 'GL|SDL' || die "the example of plain pixels links OpenGL"
host/build/examples/pixels "$source_folder/assets/fire.soot" >fire.ppm
tail -c $((3 * 640 * 360)) fire.ppm | od -An -v -tu1 -w3 |
    awk '$1 > 200 && $1 > $3 + 50 { lit++ } END { exit lit < 1000 }' || die "the example drew no fire"
[ "$(host/build/version)" = "$version" ] || die "the version, built by CMake"

# ---- The examples that open a window, by their pictures
mkfifo display
Xvfb -displayfd 3 -screen 0 960x540x24 -fbdir . -nolisten tcp 3>display 2>xvfb.log &
read -r number <display
export DISPLAY=:$number

# pixels CONDITION LEFT RIGHT TOP BOTTOM: how many in that box meet it, of one row in four.
pixels() {
    tail -c $((960 * 540 * 4)) Xvfb_screen0 | od -v -An -tu1 -w3840 |
        awk -v left="$2" -v right="$3" -v top="$4" -v bottom="$5" "
            NR > top && NR <= bottom && NR % 4 == 0 {
                for (x = left; x < right; x++) {
                    b = \$(4 * x + 1); g = \$(4 * x + 2); r = \$(4 * x + 3); found += $1
                }
            } END { print found + 0 }"
}
flame='(r > 200 && g > 70 && r > g + 15 && g > b + 30)'
smoke='(r < 110 && r > b)'

# await WHAT COUNT CONDITION BOX...: waits until the host shows more than that many.
await() {
    for _ in $(seq 200); do
        [ "$(pixels "${@:3}")" -le "$2" ] || return 0
        kill -0 "$host" || die "the example ended before it showed $1"
        sleep 0.2
    done
    die "the example did not show $1"
}

shows_explosion_on_click() {
    [ "$(pixels "$flame" 60 330 200 480)" -lt 20 ] || die "an explosion before the click"
    xdotool mousemove 200 300 click 1
    await 'an explosion' 500 "$flame" 60 330 200 480
    kill "$host"
    wait "$host" || true
}

host/build/examples/opengl &
host=$!
await sparks 250 '(r > 100 && r > g && g > b)' 0 960 0 540
kill "$host"
wait "$host" || die "the OpenGL example ended with status $?"

assets=$prefix/share/doc/sootlight/assets
[ "$(wc -l <"$examples/glfw.c")" -le 150 ] || die "the GLFW example is too long to copy"
host/build/examples/glfw "$assets" &
host=$!
await flames 400 "$flame" 400 494 200 430
await smoke 200 "$smoke" 400 494 0 150
[ "$(pixels "$flame" 498 545 100 460)" -lt 10 ] || die "the pillar does not hide the fire"
await 'firelight on the floor' 100 '(r > b + 20 && r < 200)' 380 490 432 450
shows_explosion_on_click

LD_LIBRARY_PATH=$lib love "$examples/love" &
host=$!
await flames 800 "$flame" 400 560 200 440
await smoke 200 "$smoke" 380 580 0 200
shows_explosion_on_click
unset DISPLAY

# ---- The manual page, the completion and the desktop entry
groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/sootlight.1" >manual 2>warnings
[ ! -s warnings ] || die "$(cat warnings)"
desktop-file-validate "$prefix/share/applications/sootlight.desktop"
[ -f "$prefix/share/icons/hicolor/scalable/apps/sootlight.svg" ] || die "no icon"

# offers WORD...: what Tab offers for the last word.
offers() (
    set +eu
    . "$prefix/share/bash-completion/completions/sootlight"
    COMP_WORDS=(sootlight "$@") COMP_CWORD=$#
    _sootlight "$sootlight" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
)
for command in $("$sootlight" --help | awk '/^Commands/ { on = 1; next } !NF { on = 0 } on { print $1 }'); do
    [[ " $(offers "$command") " == *" $command "* ]] || die "$command is not offered"
    flags=$("$sootlight" "$command" --help | awk '$1 ~ /^-/ { print $1 }' | xargs)
    [ "$(offers "$command" -)" = "$flags" ] || die "$command is offered $(offers "$command" -)"
    for flag in $flags; do
        grep -qE -- "^ +$flag( |$)" manual || die "$flag is not in the manual page"
    done
done

touch 'my fire.soot' 'my report.json'
[ "$(offers render expl)" = explosion ] || die "a scene is not offered"
[ "$(offers sim my)" = 'my fire.soot' ] || die "a file is not offered"
[ "$(offers compare my)" = 'my report.json' ] || die "a report is not offered"
[ "$(offers bench --quality m)" = medium ] || die "a choice is not offered"
[ "$(offers sim fountain --set world.wi)" = world.wind= ] || die "a parameter is not offered"
