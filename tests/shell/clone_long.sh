# From a git URL: the program builds and installs, and a host takes the library into its own build.
# Nothing is optimised, which would only take longer.
. "$(dirname "$0")/common.sh"
version=$("$sootlight" --version)
hash=$("$sootlight" sim fountain --time 0.1 --json | jq -r .hash)

# The repository holds the files as they are now, committed or not.
git init -q --bare origin.git
in_origin=(git --git-dir="$scratch/origin.git" --work-tree="$source_folder")
"${in_origin[@]}" add -A
"${in_origin[@]}" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit -q --no-verify -m "The sources"
url=file://$scratch/origin.git
commit=$("${in_origin[@]}" rev-parse HEAD)

# build SOURCE FOLDER OPTION...
build() {
    { cmake -S "$1" -B "$2" "${@:3}" && cmake --build "$2" --parallel 2; } >build.log 2>&1 ||
        die "$(cat build.log)"
}

git clone -q "$url" 'my clone'
build 'my clone' 'my clone/build' -DCMAKE_BUILD_TYPE=None -DCMAKE_INSTALL_PREFIX="$scratch/prefix"
cmake --install 'my clone/build' >/dev/null
rm -rf 'my clone'

sootlight=$scratch/prefix/bin/sootlight
expect 0 "^$version\$" --version
expect 0 "$hash" sim fountain --time 0.1
"$sootlight" render flares --time 0.2 --size 64x36 --quality low -o flares.png
[ "$(png_size flares.png)" = 64x36 ] || die "no picture"

# The host has globals with the names of our inner functions, and finds no package, as on a machine
# without SDL or OpenGL.
mkdir host
echo 'int fail, text_read, memory_allocate;' >host/clash.c

# builds_with CMAKE_LINES
builds_with() {
    cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(host C)
$1
add_executable(game "$source_folder/examples/sparks.c" clash.c)
target_link_libraries(game PRIVATE sootlight::sootlight)
END
    rm -f host/build/game
    build host host/build -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,OpenGL}=ON
    host/build/game | grep -q '^1000 sprites' || die "the host that has: $1"

    cmake --install host/build --prefix host/prefix >/dev/null
    [ ! -e host/prefix ] || die "the library added files to the installation of its host"
}

builds_with "include(FetchContent)
FetchContent_Declare(sootlight GIT_REPOSITORY \"$url\" GIT_TAG $commit)
FetchContent_MakeAvailable(sootlight)"

# In the folders that FetchContent chose, so that the library is not compiled again.
builds_with "add_subdirectory(build/_deps/sootlight-src _deps/sootlight-build)"
