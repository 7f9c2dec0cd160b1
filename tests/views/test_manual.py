import re

import pytest
from PySide6.QtCore import QUrl

from shipyard_gui.paths import bundled
from shipyard_gui.rules import registry
from shipyard_gui.rules.design.ship import template
from shipyard_gui.views.manual import Manual, _slug, open_manual
from tests.views.driving import press, settle, write


def marked(manual):
    """The paragraph that the manual went to, which must be in view."""
    settle()
    reader = manual.reader
    assert reader.viewport().rect().contains(reader.cursorRect().center())
    return reader.textCursor().block().text()


def test_f1_opens_the_first_page(window):
    press("F1")
    assert window.findChild(Manual).page == "playing"


def test_f1_in_a_field_opens_its_rule(window):
    line = window.open_value(template("Frigate")).form.lines["zerospace", "camouflage"]
    window.cursor().setPos(-50, -50)
    line.control.setFocus()
    press("F1")
    assert marked(window.findChild(Manual)).startswith(line.figure.field.rule[:5])


@pytest.mark.parametrize("book", registry.books(), ids=registry.MODULES)
def test_every_rule_that_a_field_cites_opens(window, book):
    for rule in {r for f in book.design.fields for r in re.findall(r"[A-Z]{2}-\d\d", f.rule)}:
        manual = open_manual(window, rule)
        assert marked(manual).startswith(rule)
    assert window.findChildren(Manual) == [manual]


def test_links_lead_to_pages_and_headings(window):
    manual = open_manual(window)
    manual.reader.anchorClicked.emit(QUrl("designing.md#keys"))
    assert (manual.page, marked(manual)) == ("designing", "Keys")


def test_every_link_and_anchor_resolves():
    docs, lost = bundled("docs"), []
    for page in (*docs.glob("*.md"), docs.parent / "README.md", docs.parent / "CHANGELOG.md"):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            text = target.read_text("utf-8") if anchor and target.exists() else ""
            headings = map(_slug, re.findall(r"^#+ (.+)", text, re.MULTILINE))
            if not target.exists() or (anchor and anchor not in headings):
                lost.append(f"{page.name} links to {name}#{anchor}")
    assert lost == []


def test_every_page_is_listed_from_the_table_to_the_workshop(window):
    pages = open_manual(window).pages
    titles = [pages.item(place).text() for place in range(pages.count())]
    assert len(titles) == len(list(bundled("docs").glob("*.md")))
    assert titles[:3] == ["Playing", "The players' screen", "The crew"]
    assert titles[-1] == "Adding a rulebook"


def test_search_finds_words_on_other_pages(qtbot, window):
    manual = open_manual(window)
    qtbot.waitUntil(manual.isActiveWindow)
    press("Ctrl+F")
    write("own picture")
    assert manual.reader.textCursor().selectedText().lower() == "own picture"
    write("zzz")
    assert all(manual.pages.isRowHidden(place) for place in range(manual.pages.count()))


def test_search_ignores_accents_and_the_kind_of_apostrophe(window):
    manual = open_manual(window)
    manual.search.setText("PLAYERS’ SCRÉEN")
    found = []
    for _ in range(2):
        cursor = manual.reader.textCursor()
        assert cursor.selectedText().lower() == "players' screen"
        found.append((manual.page, cursor.position()))
        manual.search.returnPressed.emit()
    assert found[0] != found[1]
