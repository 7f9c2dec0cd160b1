name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, since the app needs at least its builder's C library.
          - { os: ubuntu-22.04, programs: Shipyard, libraries: Shipyard/_internal }
          - { os: windows-latest, programs: Shipyard, libraries: Shipyard/_internal }
          - os: macos-latest
            programs: Shipyard.app/Contents/MacOS
            libraries: Shipyard.app/Contents/Resources
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --yes --no-progress
      - name: Build
        run: python packaging/start.py build
      - name: Try what was built
        run: python packaging/try_installed.py dist/${{ matrix.programs }} dist/${{ matrix.libraries }}/shipyard_gui
      - uses: actions/upload-artifact@v4
        with:
          name: shipyard-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.exe
            dist/*.dmg
