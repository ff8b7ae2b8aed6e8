# A tag such as v0.1.0 builds the game for three systems and the web, and makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]

jobs:
  native:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-22.04, program: lifeboat }
          - { name: macos-arm64, os: macos-latest, program: lifeboat }
          - { name: windows-x86_64, os: windows-latest, program: lifeboat.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked --no-default-features --lib
      - run: cargo build --locked --release
      - name: Pack
        run: |
          folder=lifeboat-${{ matrix.name }}
          mkdir -p "$folder/completions"
          cp target/release/${{ matrix.program }} README.md LICENSE-* assets/fonts/OFL.txt "$folder"
          cp -r docs "$folder"
          for shell in bash fish powershell zsh; do
            "$folder/${{ matrix.program }}" completions "$shell" >"$folder/completions/lifeboat.$shell"
          done
          tar czf "$folder.tar.gz" "$folder"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: cargo install wasm-bindgen-cli --version "$(scripts/wasm-bindgen-version)"
      - run: scripts/build-web && tar czf lifeboat-web.tar.gz dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: lifeboat-web.tar.gz

  publish:
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
