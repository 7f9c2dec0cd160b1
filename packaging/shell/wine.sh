# shellcheck shell=bash disable=SC2154
# Windows programs on Linux: Wine and NSIS in a Debian root, and a Windows Python beside them.
# The root is Debian 13 because Qt aborts on Debian 12's Wine 8.

# enter_wine EXTRA: with that one of pyproject.toml's extras in its Python.
enter_wine() {
    need binutils
    debian_root "$cache/wine" trixie wine wine64 nsis \
        fonts-dejavu-core fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-wine
    enter "$cache/wine"
    if [ ! -d "$root/system32" ]; then
        from_conda_forge python python=3.11
        from_conda_forge icu --no-deps icu=78
        gather_windows_libraries
    fi
    rm -rf "$root/python/Lib/site-packages"
    uv pip install --python python3 --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        --only-binary :all: --link-mode copy --target "$root/python/Lib/site-packages" \
        --requirements pyproject.toml --extra "$1" --constraints packaging/pins.txt
}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    command -v micromamba >/dev/null || fail "micromamba is needed, to fetch a Windows Python"
    rm -rf "${root:?}/$1"
    logged build/micromamba.log micromamba create --yes --root-prefix "$cache/conda" \
        --platform win-64 --override-channels --channel conda-forge --prefix "$root/$1" "${@:2}"
}

# Two parts of Windows 10 that Wine lacks. They go in its system32, and never in the installer.
gather_windows_libraries() {
    local folder=$root/system32.part
    mkdir -p "$folder"
    # Microsoft's C library: NumPy calls parts of it that Wine's copy does not have.
    cp "$root/python/ucrtbase.dll" "$folder"
    # ICU, for Qt. Windows' copy has no version in its functions' names, so ours passes calls on.
    cp "$root"/icu/Library/bin/icu{uc,dt}78.dll "$folder"
    {
        echo EXPORTS
        objdump -p "$folder/icuuc78.dll" | sed -En 's/.* (ucnv_\w+)_78$/\1 = icuuc78.\1_78/Ip'
    } >build/icuuc.def
    ld -m i386pep --shared --entry 0 -o "$folder/icuuc.dll" build/icuuc.def
    mv "$folder" "$root/system32"
}

# new_windows USER: a Windows with nothing installed, which `wine` then uses.
new_windows() {
    windows_user=$1
    if [ -d "$root/windows" ]; then
        inside WINEPREFIX=/windows wineserver --kill --wait || true
    fi
    rm -rf "$root/windows"
    local kept="$root/windows of $windows_user"
    if [ ! -d "$kept" ]; then
        logged build/wineboot.log wine wineboot --init
        inside WINEPREFIX=/windows wineserver --wait
        cp --remove-destination "$root"/system32/* "$root/windows/drive_c/windows/system32"
        # Given a colour profile for the screen, Qt reads it with a call that Wine lacks.
        rm "$root"/windows/drive_c/windows/system32/spool/drivers/color/*.icm
        mv "$root/windows" "$kept"
    fi
    cp --archive "$kept" "$root/windows"
}

# wine [NAME=VALUE...] PROGRAM [ARG...]. Its output must be a pipe: Python cannot use a Linux file.
wine() {
    local settings=()
    while [[ $1 == *=* ]]; do
        settings+=("$1")
        shift
    done
    inside env -C "${wine_folder:-/}" DISPLAY="${display:-}" USER="$windows_user" \
        XDG_RUNTIME_DIR=/tmp WINEPREFIX=/windows WINEDEBUG=-all \
        WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b' \
        "${settings[@]}" /usr/lib/wine/wine64 "$@"
}

# Python, in /src. Nothing else is given its folders on the PATH.
windows_python() {
    wine_folder=/src wine 'WINEPATH=Z:\python;Z:\python\Library\bin' 'PYTHONPATH=Z:\src' \
        'Z:\python\python.exe' "$@"
}

# pack_installer SCRIPT: of what was frozen in /src. NSIS's 64-bit parts come only with Debian's.
pack_installer() {
    logged build/nsis.log inside makensis -WX "$1"
}
