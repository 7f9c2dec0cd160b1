name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Each proof first builds what it proves, in a Debian root of its own.
  build-and-prove:
    strategy:
      fail-fast: false
      matrix:
        system: [deb, windows]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the Windows proof upgrades from 1.0.0
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.system == 'windows'
      - run: sudo env "PATH=$PATH" bash packaging/prove-${{ matrix.system }}.sh
      - uses: actions/upload-artifact@v4
        with:
          name: shipyard-${{ matrix.system }}
          if-no-files-found: error
          path: dist/*
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: proof-${{ matrix.system }}
          path: |
            build/*.log
            build/proof-*/*.*

  try-on-windows:
    needs: build-and-prove
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: shipyard-windows
      - name: Install and try
        run: |
          Start-Process (Get-Item Shipyard-*-setup.exe).FullName -ArgumentList /S -Wait
          $app = "$env:LOCALAPPDATA\Programs\Shipyard"
          python packaging/try_installed.py $app $app\_internal\shipyard_gui

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python packaging/start.py build
      - name: Try what was built
        working-directory: dist/Shipyard.app/Contents
        run: python "$GITHUB_WORKSPACE/packaging/try_installed.py" MacOS Resources/shipyard_gui
      - uses: actions/upload-artifact@v4
        with:
          name: shipyard-macos
          if-no-files-found: error
          path: dist/*.dmg
