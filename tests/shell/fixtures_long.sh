# What each release kept in tests/fixtures still compiles, links and opens.
. "$(dirname "$0")/common.sh"
build=$(dirname "$sootlight")
version=$("$sootlight" --version | cut -d' ' -f2)

# Prints "[section] key default" for each row of a parameter reference.
list_defaults() {
    awk -F ' *[|] *' '/^## / { section = $0 } /^[|] `/ { print section, $2, $4 }' | sort
}
"$sootlight" params --markdown | list_defaults >defaults

for kept in "$source_folder"/tests/fixtures/*/; do
    cc -std=c11 -Wall -Wextra -Werror "$kept/whole_api.c" -I"$source_folder/src" -L"$build" -lsootlight -lm -o host
    [ "$(LD_LIBRARY_PATH=$build ./host)" = "$version" ] || die "$kept/whole_api.c"

    for file in "$kept"/assets/*; do
        expect 0 hash sim "$file" --time 0.02 --threads 1
    done

    list_defaults <"$kept/parameters.md" >kept_defaults
    [ -s kept_defaults ] || die "$kept lists no keys"
    # `auto` is `path` for every child that could emit with that, which tests/library/warnings.c checks.
    sed -i '/`when`/s/`path`/`auto`/' kept_defaults
    lost=$(comm -23 kept_defaults defaults)
    [ -z "$lost" ] || die "these keys or defaults of $kept have changed: $lost"

    expect 0 '^geometric mean +1\.000' compare "$kept/report.json" "$kept/report.json"

    # The suite may change only with its version.
    expect 0 . bench --no-render --warmup 0 --frames 1 --runs 1 --json now.json
    jq -es '.[0].suite != .[1].suite or (map([.scenes[].parameters_hash]) | .[0] == .[1])' \
        "$kept/report.json" now.json >/dev/null || die "raise the version in assets/suite.txt"
done
