# Tests on three systems. A tag such as v0.2.0 also publishes the packages and the site.
# actionlint accepts this file, but it has never been run.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && .ci/run

      # The tests' builds have assertions on, so the packages get builds of their own.
      - if: github.ref_type == 'tag'
        run: |
          rm -rf dist
          scripts/package windows -DSOOTLIGHT_TESTS=OFF
          scripts/package web
          scripts/build build-packages -DCMAKE_BUILD_TYPE=Release
          cpack --config build-packages/CPackConfig.cmake -B dist
          npm pack ./dist/web/sootlight --pack-destination dist
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/sootlight*.*
      - if: github.ref_type == 'tag'
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  windows:
    runs-on: windows-latest
    timeout-minutes: 40
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p SDL2:p glew:p cglm:p cjson:p stb:p assimp:p ttf-dejavu:p
            cmocka:p ffmpeg:p
      - run: cmake -S . -B build -G Ninja -DSOOTLIGHT_TESTS=ON && cmake --build build
      - run: ctest --test-dir build --output-on-failure --parallel 4

  # Homebrew has no stb, and its headers are the same everywhere.
  stb:
    runs-on: ubuntu-latest
    steps:
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq libstb-dev
      - uses: actions/upload-artifact@v4
        with:
          name: stb
          path: /usr/include/stb

  macos:
    needs: stb
    runs-on: macos-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: stb
          path: build-stb
      - run: brew install cmake pkgconf sdl2 glew cglm cjson assimp mesa cmocka ffmpeg
      - run: cmake -S . -B build -DSOOTLIGHT_TESTS=ON -DSTB_INCLUDE_DIRS="$PWD/build-stb"
      - run: cmake --build build --parallel 3
      - run: ctest --test-dir build --output-on-failure --parallel 3

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" sootlight* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/deploy-pages@v4
