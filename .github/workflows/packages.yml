# Builds the packages for Linux, macOS and Windows, and keeps them as artifacts. Nothing is published.
name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST_VERSION: "1.95"

jobs:
  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal && rustup default "$RUST_VERSION"
      - run: scripts/release sdist crates
      - run: python scripts/check_install.py crates cargo-git pip-git --profile dev
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  # Each wheel is built from the source distribution, which holds the page.
  wheel:
    needs: source
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: source
          path: source
      - run: tar -xzf source/riverrook-*.tar.gz -C source --strip-components 1
      - uses: actions/setup-python@v6
        with:
          python-version: "3.9"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: source
          rust-toolchain: ${{ env.RUST_VERSION }}
          manylinux: auto
          args: --release --out ../dist
      - run: python scripts/check_install.py wheel
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: python scripts/check_install.py wheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: dist
