"""Launch, memory, the library and the designer."""

import os
import subprocess
import sys
import tracemalloc
from itertools import count
from pathlib import Path
from time import perf_counter, sleep, time

import pytest
from msgspec.structs import replace

from shipyard_gui.model import places, preferences
from shipyard_gui.model.library import Library
from shipyard_gui.paths import bundled
from shipyard_gui.rules import registry
from shipyard_gui.rules.design.classes import CLASSES
from shipyard_gui.rules.design.ship import template
from shipyard_gui.storage import files
from shipyard_gui.views.window.library_panel import LibraryPanel
from tests.views.conftest import home, start, window  # noqa: F401

FRAME = 0.016
SAMPLE = bundled("ships") / "battles" / "zerospace-first-contact.toml"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")


def stock(folder, ships):
    folder.mkdir(parents=True, exist_ok=True)
    classes = list(CLASSES)
    for number in range(ships):
        design = replace(template(classes[number % len(classes)]), name=f"Ship {number}")
        (folder / f"{number}.toml").write_text(files.dumps(design), encoding="utf-8")


def once(folder, mode):
    """Seconds and bytes. Bytecode is cached, as it is once installed."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_C", "XDG_DATA_HOME"))}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    kept |= {"HOME": str(folder), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    command, began = [sys.executable, Path(__file__).with_name("launching.py"), *mode], time()
    when, size = subprocess.check_output(command, env=kept, timeout=600).split()
    return float(when) - began, int(size)


def launched(folder, *modes, rounds=7):
    """Each mode's least seconds and bytes, after a first run that is not counted."""
    runs = [[once(folder, mode) for mode in modes] for _ in range(rounds + 1)][1:]
    return [tuple(map(min, zip(*tries, strict=True))) for tries in zip(*runs, strict=True)]


def against(ours, theirs):
    return f"{ours * 1000:.3g} ms against {theirs * 1000:.3g} ms"


@linux_only
@pytest.mark.parametrize("ships", [0, 2000])
def test_launch(record, tmp_path, ships):
    stock(tmp_path / "Documents" / "Shipyard" / "Ships", ships)
    times = launched(tmp_path, ["bare"], ["app"], ["listed"], ["settled"])
    bare, ours, listed, full = (seconds for seconds, _ in times)
    record(f"Launch to first paint, {ships:,} ships", ours / bare, 1.5, against(ours, bare))
    detail = f"{against(listed, bare)}; the library follows by {full * 1000:.0f} ms"
    record(f"Launch until the samples are listed, {ships:,} ships", listed / bare, 2, detail)


@linux_only
def test_memory_with_a_sample_battle(record, tmp_path):
    (_, bare), (_, ours) = launched(tmp_path, ["bare"], ["settled", SAMPLE], rounds=1)
    detail = f"{ours / 1e6:.0f} MB against {bare / 1e6:.0f} MB"
    record("Memory with a sample battle open", ours / bare, 2.5, detail)


@pytest.mark.parametrize("book", list(registry.MODULES))
@pytest.mark.parametrize("view", ["sheet", "fitting view"])
def test_designer_edit(record, qapp, window, book, view):  # noqa: F811
    preferences.remember("book", book)
    preferences.remember("designer/sheet", view == "sheet")
    page = window.open_value(template("Heavy cruiser"))
    window.library.wait()
    box, times = page.form.ratings.lines["engines"].control, []
    qapp.processEvents()
    for value in range(5, 20):  # each a design not seen before
        began = perf_counter()
        box.setValue(value)
        qapp.processEvents()
        qapp.processEvents()
        times.append(perf_counter() - began)
    middle = sorted(times)[len(times) // 2]
    record(f"Designer edit to {view} painted, {book}", middle / FRAME, 1, against(middle, FRAME))


@pytest.mark.parametrize("book", list(registry.MODULES))
def test_adding_a_part(record, qapp, window, book):  # noqa: F811
    """Each line of the catalogue in turn, on a plain battleship."""
    preferences.remember("book", book)
    page = window.open_value(template("Battleship"))
    window.library.wait()
    parts, times = page.fitting.catalogue, []
    for line in [line for line in parts.lines if line.item]:
        page.document.undo.setIndex(0)
        qapp.processEvents()
        began = perf_counter()
        parts.used.emit(line.item, "+")
        qapp.processEvents()
        qapp.processEvents()
        times.append(perf_counter() - began)
    middle = sorted(times)[len(times) // 2]
    record(f"A part added, to the view painted, {book}", middle / FRAME, 1, against(middle, FRAME))


@pytest.mark.parametrize("book", list(registry.MODULES))
def test_designer_edit_to_charts(record, qapp, window, book):  # noqa: F811
    preferences.remember("book", book)
    page = window.open_value(template("Frigate"))
    page.charts_button.click()
    drawn, first, last = [], [], []
    page.charts.job.progressed.connect(lambda: drawn.append(perf_counter()))
    for value in range(3, 9):
        drawn.clear()
        began = perf_counter()
        page.form.ratings.lines["defenses"].control.setValue(value)
        while page.charts.job.running:
            qapp.processEvents()
            sleep(0.002)
        first.append(drawn[0] - began)
        last.append(drawn[-1] - began)
    shown, sharp = (sorted(times[1:])[2] for times in (first, last))  # the first starts the workers
    detail = f"{against(shown, 0.3)}; done sharpening by {sharp * 1000:.0f} ms"
    record(f"Designer edit to charts drawn, {book}", shown / 0.3, 1, detail)


def test_ten_times_the_library(record, qapp, window, monkeypatch, tmp_path):  # noqa: F811
    folders = count()

    def listed(ships, traced=False):
        folder = tmp_path / str(next(folders))
        stock(folder, ships)
        monkeypatch.setattr(places, "ships_folder", lambda: folder)
        window.library = Library(window)
        panel = LibraryPanel(window)
        if traced:
            tracemalloc.start()
        began = perf_counter()
        assert len(window.library.own_designs()) == ships
        panel.grab()
        cost = tracemalloc.get_traced_memory()[0] if traced else perf_counter() - began
        tracemalloc.stop()
        return cost

    window.library.wait()
    few, many = (min(listed(ships) for _ in range(3)) for ships in (200, 2000))
    record("Ten times the library, time", many / few, 12, against(many, few))
    few, many = listed(200, traced=True), listed(2000, traced=True)
    record("Ten times the library, memory", many / few, 12, f"{many:,} bytes against {few:,}")


@linux_only
def test_a_thousand_tabs(record, tmp_path):
    """In processes of their own, where no memory that other work has freed can hide growth."""
    launched(tmp_path, ["tabs", "3", SAMPLE], rounds=1)
    sizes = (once(tmp_path, ["tabs", times, SAMPLE])[1] for times in ("100", "1100"))
    before, after = sizes
    detail = f"{after / 1e6:.1f} MB after, {before / 1e6:.1f} MB before"
    record("Memory after 1,000 opened and closed tabs", after / before, 1, detail)
