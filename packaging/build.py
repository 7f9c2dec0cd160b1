"""Builds the app and this system's installers in dist/. `start.py build` runs it.

On Windows it makes only the app's folder, which build-windows.sh then packs.
"""

import platform
import shutil
import struct
import subprocess
import sys
import tarfile
from pathlib import Path

import licences
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from start import DESKTOP, HEADLESS, ROOT

from shipyard_gui import __version__

HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
APP = DIST / "Shipyard"
ICON = ROOT / "resources" / "shipyard.svg"
MOST_MEGABYTES = 200


def icon(size: int) -> QImage:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    return image


def save(image: QImage, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        sys.exit(f"Could not write {path}")


def save_windows_icon(path: Path) -> None:
    """Drawn at each size that Windows shows. Qt writes a .ico of only one."""
    sizes = (16, 24, 32, 48, 64, 256)
    header, pictures = struct.pack("<3H", 0, 1, len(sizes)), b""
    for size in sizes:
        png = QBuffer()
        icon(size).save(png, "PNG")
        start = 6 + 16 * len(sizes) + len(pictures)
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, png.size(), start)
        pictures += png.data().data()
    path.write_bytes(header + pictures)


def installer_banner() -> QImage:
    """For the side of the installer's first and last pages, at twice the size that NSIS asks."""
    image = QImage(328, 628, QImage.Format.Format_RGB888)
    image.fill(QColor("#16244a"))
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter, QRectF(44, 60, 240, 240))
    return image


def bytes_in(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def freeze() -> None:
    save(icon(512), BUILD / "icons" / "shipyard.icns")
    save(installer_banner(), BUILD / "icons" / "installer.bmp")
    save_windows_icon(BUILD / "icons" / "shipyard.ico")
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


def copyright_file() -> str:
    texts = sorted(APP.glob("_internal/shipyard_gui/resources/licences/*.txt"))
    parts = (f"{text.stem}\n\n{text.read_text(encoding='utf-8')}" for text in texts)
    return licences.RULE.join([(HERE / "linux/copyright").read_text(encoding="utf-8"), *parts])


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
        save(icon(size), tree / f"usr/share/icons/hicolor/{size}x{size}/apps/shipyard.png")
    place("usr/share/doc/shipyard/copyright").write_text(copyright_file(), encoding="utf-8")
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
    for make in {"win32": [], "darwin": [disk_image]}.get(sys.platform, linux):
        path = make()
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
