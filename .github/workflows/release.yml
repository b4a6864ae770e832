name: release

# A tag such as v0.1.0 makes a draft release with the programs, the wheels and the npm package. A run by hand only builds.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      # The programs then run without Visual C++'s redistributable.
      WINDOWS_FLAGS: ${{ contains(matrix.target, 'windows') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update && pip install maturin==1.16.0

      - name: Build for any Linux since 2014
        if: runner.os == 'Linux'
        run: |
          pip install ziglang==0.15.2 cargo-zigbuild==0.24.1
          cargo zigbuild --release --locked --target "$TARGET.2.17"
          maturin build --release --zig --compatibility manylinux2014 --manifest-path tools/python/Cargo.toml --out dist

      - name: Build
        if: runner.os != 'Linux'
        run: |
          RUSTFLAGS=$WINDOWS_FLAGS cargo build --release --locked --target "$TARGET"
          maturin build --release --manifest-path tools/python/Cargo.toml --out dist

      - name: Pack the programs
        run: |
          folder=fourfall-$TARGET
          if [ "$RUNNER_OS" = Windows ]; then suffix=.exe format=zip; else suffix='' format=gztar; fi
          mkdir "$folder"
          cp -R "target/$TARGET/release/"{fourfall,referee,fourfall-web}"$suffix" README.md LICENSE protocol.md docs "$folder"
          python -c 'import shutil, sys; shutil.make_archive("dist/" + sys.argv[1], sys.argv[2], ".", sys.argv[1])' "$folder" "$format"

      - name: Try the programs and the wheel
        run: |
          test "$("fourfall-$TARGET/fourfall" bench | tail -n 1 | cut -d ' ' -f 1)" = "$(cat .ci/bench-nodes)"
          "fourfall-$TARGET/referee" --games 2 level=1 level=2
          "fourfall-$TARGET/fourfall-web" --version
          pip install dist/*.whl
          python -I -c 'import fourfall; assert fourfall.solve("4453").score == -2'

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: npm pack && node --test tests/package.test.js
        working-directory: tools/js
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: tools/js/fourfall-*.tgz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, npm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --title "$GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
