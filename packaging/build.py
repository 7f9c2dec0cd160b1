"""Builds the app and this system's installers in dist/. `start.py build` runs it."""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from start import DESKTOP, HEADLESS, ROOT

from shipyard_gui import __version__

HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
APP = DIST / "Shipyard"
ICON = ROOT / "resources" / "shipyard.svg"
MOST_MEGABYTES = 200


def draw_icon(path: Path, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        sys.exit(f"Could not write {path}")


def bytes_in(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def freeze() -> None:
    draw_icon(BUILD / "icons" / "shipyard.ico", 256)
    draw_icon(BUILD / "icons" / "shipyard.icns", 512)
    folders = ["--distpath", str(DIST), "--workpath", str(BUILD)]
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    subprocess.check_call([*pyinstaller, *folders, HERE / "shipyard.spec"])
    if sys.platform == "linux":  # Python's own libraries often carry 25 MB of debugging symbols
        libraries = [*APP.glob("*/libpython*"), *APP.glob("**/lib-dynload/*.so")]
        subprocess.check_call(["strip", "--strip-debug", *libraries])
    megabytes = bytes_in(APP) / 1e6
    print(f"{APP}: {megabytes:.0f} MB", flush=True)
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_MEGABYTES} MB: prune more in shipyard.spec.")


def portable_archive() -> Path:
    path = DIST / f"Shipyard-{__version__}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(APP, APP.name)
        for extra in (ICON, HERE / "linux/shipyard.desktop", HERE / "linux/add-to-menu.sh"):
            archive.add(extra, f"{APP.name}/{extra.name}")
    return path


def debian_package() -> Path:
    tree = BUILD / "deb"
    shutil.rmtree(tree, ignore_errors=True)

    def place(name: str) -> Path:
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        return tree / name

    shutil.copytree(APP, place("opt/shipyard"), symlinks=True)
    for program in ("shipyard", "shipyard-cli"):
        place(f"usr/bin/{program}").symlink_to(f"/opt/shipyard/{program}")
    shutil.copy(HERE / "linux/shipyard.desktop", place("usr/share/applications/shipyard.desktop"))
    shutil.copy(ICON, place("usr/share/icons/hicolor/scalable/apps/shipyard.svg"))
    for size in (48, 256):
        draw_icon(tree / f"usr/share/icons/hicolor/{size}x{size}/apps/shipyard.png", size)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (
        (HERE / "linux/control")
        .read_text(encoding="utf-8")
        .format(
            version=__version__,
            architecture=architecture,
            kilobytes=bytes_in(tree) // 1024,
            glibc=platform.libc_ver()[1],
            libraries=", ".join(HEADLESS + DESKTOP),
        )
    )
    place("DEBIAN/control").write_text(control, encoding="utf-8")
    subprocess.check_call(["chmod", "-R", "u=rwX,go=rX", tree])  # whatever the builder's umask
    path = DIST / f"shipyard_{__version__}_{architecture}.deb"
    subprocess.check_call(["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, path])
    return path


def windows_installer() -> Path:
    compiler = shutil.which("ISCC") or shutil.which("C:/Program Files (x86)/Inno Setup 6/ISCC.exe")
    if not compiler:
        sys.exit("The installer needs Inno Setup 6: winget install JRSoftware.InnoSetup")
    subprocess.check_call([compiler, f"/DVersion={__version__}", HERE / "windows/shipyard.iss"])
    return DIST / f"Shipyard-{__version__}-setup.exe"


def disk_image() -> Path:
    tree = BUILD / "dmg"
    shutil.rmtree(tree, ignore_errors=True)
    subprocess.check_call(["ditto", DIST / "Shipyard.app", tree / "Shipyard.app"])
    (tree / "Applications").symlink_to("/Applications")
    path = DIST / f"Shipyard-{__version__}-macos-{platform.machine()}.dmg"
    subprocess.check_call(
        ["hdiutil", "create", "-ov", "-volname", "Shipyard", "-srcfolder", tree, path]
    )
    return path


def main() -> None:
    freeze()
    linux = [portable_archive, debian_package] if shutil.which("dpkg-deb") else [portable_archive]
    for make in {"win32": [windows_installer], "darwin": [disk_image]}.get(sys.platform, linux):
        path = make()
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
