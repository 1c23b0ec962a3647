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

# Both libraries have the header's functions, and no other name.
cc -E -P "$prefix/include/sootlight.h" | grep -v '^typedef' | grep -oE '\bsoot_[a-z0-9_]+\(' |
    tr -d '(' | sort -u >declared
grep -qx soot_version declared || die "no functions were found in the header"
nm -g --defined-only "$lib/libsootlight.a" | awk 'NF == 3 { print $3 }' | sort | diff declared - ||
    die "the static library's names"
nm -D --defined-only "$lib/libsootlight.so" | awk '{ print $3 }' | sort | diff declared - ||
    die "the shared library's names"
! objdump -p "$lib/libsootlight.so" | grep NEEDED | grep -vE ' lib[cm]\.so' ||
    die "the library needs more than libc and libm"
size -A "$lib/libsootlight.a" | awk '$1 ~ /^\.t?(data|bss)/ && $1 !~ /rel\.ro/ && $2 > 0 { exit 1 }' ||
    die "the library has a global variable"

# The header stands alone, in C and in C++.
export PKG_CONFIG_PATH=$lib/pkgconfig
strict=(-Wall -Wextra -Wpedantic -Werror)
[ "$(pkg-config --modversion sootlight)" = "$version" ] || die "the version in sootlight.pc"
printf '#include <sootlight.h>\n#include <stdio.h>\nint main(void) { puts(soot_version()); }\n' >version.c
for compiler in 'cc -std=c99' 'c++ -x c++ -std=c++11' 'c++ -x c++ -std=c++20'; do
    $compiler "${strict[@]}" version.c $(pkg-config --cflags --libs sootlight) -o version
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
[ "$(host/build/version)" = "$version" ] || die "the version, built by CMake"

# The host with its own OpenGL turns the black screen orange, and ends cleanly when asked.
mkfifo display
Xvfb -displayfd 3 -screen 0 960x540x24 -fbdir . -nolisten tcp 3>display 2>xvfb.log &
read -r number <display
DISPLAY=:$number host/build/examples/opengl &
host=$!
orange_pixels() {
    tail -c $((960 * 540 * 4)) Xvfb_screen0 | od -An -tu1 -w4 |
        awk '$3 > 100 && $3 > $2 && $2 > $1 { found++ } END { print found + 0 }'
}
until [ "$(orange_pixels)" -gt 1000 ]; do
    kill -0 "$host" || die "the OpenGL example ended early"
    sleep 0.2
done
kill "$host"
wait "$host" || die "the OpenGL example ended with status $?"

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
