"""The ship above, what is fitted at the left, and the catalogue at the right."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QTabBar,
    QWidget,
)

from ....art.icons import icon
from ....bidi import isolated
from ....controllers.design import DesignController
from ....model.library import Library
from ....rules.design import hangars
from ....rules.design.catalogue import Addition, catalogue
from ....rules.design.fields import Field, Text
from ....rules.design.fitting import Fit, Fitted, costs, fit_of, listing, part_costs, racks
from ....rules.design.hulls import Cost, Rack
from ....rules.design.overfull import what_to_drop
from ....rules.design.parts import part_of
from ....rules.design.points import points
from ....rules.design.ship import Design
from ....rules.registry import book
from ....rules.values import EMPTY
from ....search import Index
from ...widgets import (
    STRETCH,
    Line,
    add_action,
    button,
    clear,
    column,
    framed,
    label,
    letters,
    row,
    scaled,
    tip,
)
from ..lines import RuleTag
from .lists import BODY, BUTTON, COST_LETTERS, LESS, MARGIN, MORE, Entry, PartList, Standing
from .palette import SHELVES, shelf_of
from .showcase import Showcase

_ALL = "All"
_POINTS_KEY = "A part’s points are what the ship loses without it."
_SCROLL_BAR = 10


def _amount(cost: Cost, value: float, sign: str = "") -> str:
    if abs(value) < 1e-9:
        return "–"
    return sign + cost.words(value) if value > 0 else f"−{cost.words(-value)}"


class FittingView(QWidget):
    revealing = Signal(object, object)  # a field to show in the form, and the place of a row in it
    keeping = Signal(object)  # a Part for the library
    opening = Signal(object)  # the design of a carried craft

    def __init__(self, controller: DesignController, library: Library) -> None:
        super().__init__()
        self._controller, self._library = controller, library
        self.fit: Fit
        self._book_id, self._limit = "", 0
        self._index: Index[Addition] = Index((), lambda addition: ("", ""))
        self.showcase = Showcase()
        self.fitted = PartList("Fitted parts", (LESS, MORE), self._fitted_standing)
        self.catalogue = PartList("Catalogue", (MORE,), self._addition_standing)
        self.fitted.used.connect(self._change)
        self.catalogue.used.connect(self._add)
        for each in (self.fitted, self.catalogue):
            each.pointing.connect(self._try)
        self.fitted.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.fitted.customContextMenuRequested.connect(self._pop_up)
        self._heads = {self.fitted: row(spacing=0), self.catalogue: row(spacing=0)}
        lists = self._lists = row(self._fitted_card(), self._catalogue_card(), margin=8, spacing=8)
        lists.setStretch(0, 9)
        lists.setStretch(1, 10)
        self.setLayout(layout := column(self.showcase, lists, spacing=0))
        layout.setStretch(1, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen the lists go one above the other, and the whole view scrolls."""
        narrow, way = self.width() < letters(self, 72), QBoxLayout.Direction
        self.showcase.make_brief(not narrow and self.height() < self.fontMetrics().height() * 26)
        self._lists.setDirection(way.TopToBottom if narrow else way.LeftToRight)
        for parts in (self.fitted, self.catalogue):
            parts.setMinimumHeight(self.fontMetrics().height() * (11 if narrow else 4))

    def _card(
        self, title: str, parts: PartList, *others: QWidget | QHBoxLayout, foot: QWidget
    ) -> QFrame:
        head = row(label(title, "heading"), STRETCH, self._heads[parts], spacing=0)
        head.setContentsMargins(MARGIN + 2, 2, len(parts.buttons) * BUTTON + _SCROLL_BAR + 4, 0)
        layout = column(head, *others, parts, foot, margin=4, spacing=3)
        layout.setStretchFactor(parts, 1)
        card = framed(layout, "card")
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return card

    def _fitted_card(self) -> QFrame:
        self.advice = label(wrap=True)
        self.drop = button("Drop", self._take_advice)
        words = row(self.advice, self.drop, margin=7)
        words.setStretch(0, 1)
        self.warning = framed(words, "warning")
        self._footnote = row(margin=4)
        key = row(Line(_POINTS_KEY, "tag"))
        key.setContentsMargins(4, 2, 4, 0)
        foot = framed(column(self.warning, key, self._footnote, spacing=0))
        return self._card("Fitted", self.fitted, foot=foot)

    def _catalogue_card(self) -> QFrame:
        self.shelves = QTabBar(drawBase=False, expanding=True, usesScrollButtons=True)
        self.shelves.setFont(scaled(self.font(), 0.88))
        self.shelves.setStyleSheet("QTabBar::tab { padding: 3px 2px; }")
        self.shelves.setAccessibleName("Kind of part")
        self.shelves.currentChanged.connect(self._choose_shelf)
        self.search = QLineEdit(placeholderText="Find a part", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a part")
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.catalogue.go_to_first)
        self.own = QPushButton("Your own")
        self.own.setToolTip(tip("Make a weapon or a module of your own."))
        self.own.setMenu(QMenu(self.own))
        foot = framed(row(self.search, self.own, margin=2))
        return self._card("Catalogue", self.catalogue, self.shelves, foot=foot)

    # Showing

    def show_design(self, design: Design, book_id: str, limit: int = 0) -> None:
        """`limit` is the group's, in points."""
        self.fit = fit = fit_of(design, book_id)
        self._limit = limit
        if book_id != self._book_id:
            self._show_book(book_id)
        self.showcase.show_fit(fit, limit)
        parts = sorted(fit.parts, key=lambda part: SHELVES.index(shelf_of(part.field.topic)))
        self.fitted.show_lines(list(map(_fitted_line, parts)))
        self.catalogue.show_lines(self.catalogue.lines)
        self._try()
        advice = what_to_drop(fit)
        if advice:
            remedy = f"To fit, drop {advice.words}." if advice.drops else "It needs a larger hull."
            over = f"Overfull by {fit.amount(-fit.spare)}. It still saves and fights."
            self.advice.setText(isolated(f"{over} {remedy}"))
            self.drop.setVisible(bool(advice.drops))
        self.warning.setVisible(advice is not None)

    def _show_book(self, book_id: str) -> None:
        self._book_id, rule = book_id, self.fit.hull.rule
        for parts, head in self._heads.items():
            parts.cost_names = tuple(cost.label for cost in costs(book_id))
            clear(head)
            for cost in costs(book_id):
                name = label(cost.label, "tag")
                name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                name.setFixedWidth(letters(self, COST_LETTERS))
                name.setToolTip(tip(cost.help))
                head.addWidget(name)
        clear(self._footnote)
        self._footnote.addWidget(Line(self.fit.hull.whose, "tag"), 1)
        self._footnote.addWidget(
            RuleTag(Field("room", "Room", Text(), "", rule=rule), book(book_id))
        )
        menu = self.own.menu()
        menu.clear()
        for _, field in racks(book_id).values():
            noun = listing(field).noun
            what = noun if noun in field.label.lower() else field.label.lower()
            add_action(menu, f"New {what}…", partial(self._make_own, field))
        self.own.setVisible(not menu.isEmpty())
        self.stock()
        self.fitted.viewport().update()

    def stock(self) -> None:
        """Fill the catalogue: the book has changed, or the user's parts may have."""
        if not self._book_id:
            return
        additions = catalogue(self._book_id, self._library.own_parts(), self._library.read_so_far())
        additions.sort(key=lambda addition: SHELVES.index(shelf_of(addition.field.topic)))
        self._index = Index(additions, lambda each: (each.name, f"{each.group} {each.words}"))
        shelves = [_ALL, *dict.fromkeys(shelf_of(each.field.topic) for each in additions)]
        if shelves != [self.shelves.tabText(place) for place in range(self.shelves.count())]:
            for _ in range(self.shelves.count()):
                self.shelves.removeTab(0)
            for name in shelves:
                self.shelves.addTab(name)
        self._filter()

    def _choose_shelf(self, place: int) -> None:
        if place > 0:
            self.search.clear()
        self._filter()

    def _search(self, text: str) -> None:
        """A search looks on every shelf."""
        if text:
            self.shelves.setCurrentIndex(0)
        self._filter()

    def _filter(self) -> None:
        wanted, shelf = (
            self.search.text().strip(),
            self.shelves.tabText(self.shelves.currentIndex()),
        )
        found = self._index.matching(wanted)
        if shelf != _ALL:
            found = [each for each in found if shelf_of(each.field.topic) == shelf]
        groups: dict[str, list[Entry]] = {}
        for each in found:
            groups.setdefault(each.group, [Entry(each.group)]).append(_addition_line(each))
        lines = [line for group in groups.values() for line in group] or [Entry("No part matches")]
        if lines != self.catalogue.lines:
            self.catalogue.show_lines(lines)
            self.catalogue.scrollToTop()
            self.catalogue.viewport().update()

    def _fitted_standing(self, part: Fitted) -> Standing:
        fit, advice = self.fit, what_to_drop(self.fit)
        amounts = zip(costs(fit.book_id), part_costs(fit, part), strict=True)
        steps = {LESS: fit.less(part), MORE: fit.more(part)}
        return Standing(
            tuple(_amount(cost, value) for cost, value in amounts),
            tuple(sign for sign, design in steps.items() if design),
            alarm=advice is not None and any(drop.part == part for drop in advice.drops),
        )

    def _addition_standing(self, addition: Addition) -> Standing:
        fit = self.fit
        if refusal := addition.refusal(fit):
            return Standing(("",) * len(costs(fit.book_id)), (), note=refusal)
        added = addition.costs(fit)
        amounts = zip(costs(fit.book_id), added, strict=True)
        too_big = added[0] > 0 and round(added[0] - fit.spare, 6) > 0
        too_dear = added[1] > 0 and 0 < self._limit < points(fit.design, fit.book_id) + added[1]
        if too_big or too_dear:
            note = "No room" if too_big else "Over limit"
        else:
            own = "Library" if addition.field is hangars.FIELD else "Yours"  # samples are craft too
            note = "Swap" if addition.replaces(fit) else own if addition.own else ""
        return Standing(
            tuple(_amount(c, value, "+") for c, value in amounts),
            (MORE,),
            too_big or too_dear,
            note,
            blamed=0 if too_big else 1,
        )

    def _try(self) -> None:
        """Show what a click would do, where the pointer is."""
        fit, design = self.fit, None
        if (place := self.catalogue.pointed[0]) >= 0:
            addition = self.catalogue.lines[place].item
            design = None if addition.refusal(fit) else addition.added_to(fit)
        place, zone = self.fitted.pointed
        if zone in (LESS, MORE):
            part = self.fitted.lines[place].item
            design = fit.less(part) if zone == LESS else fit.more(part)
        self.showcase.show_trial(design and fit_of(design, fit.book_id))

    # Changing

    def _add(self, addition: Addition) -> None:
        self._controller.refit(f"Add {addition.name}", addition.added_to(self.fit))

    def _change(self, part: Fitted, zone: str) -> None:
        if zone == BODY and part.field is hangars.FIELD:
            self.opening.emit(self.fit.rows(part.field)[part.places[0]]["design"])
        elif zone == BODY:
            self.revealing.emit(part.field, part.places[0] if part.places else None)
        elif design := self.fit.less(part) if zone == LESS else self.fit.more(part):
            name = part.name if part.places else part.field.label
            self._controller.refit(f"{'Drop' if zone == LESS else 'Add'} {name}", design)

    def _take_out(self, part: Fitted) -> None:
        if design := self.fit.less(part, self.fit.steps_in(part)):
            self._controller.refit(f"Drop {part.title}", design)

    def _take_advice(self) -> None:
        if advice := what_to_drop(self.fit):
            self.fitted.setFocus()
            self._controller.refit("Drop what does not fit", advice.design)

    def _make_own(self, field: Field) -> None:
        self._controller.add_row(self._book_id, field, EMPTY)
        self.revealing.emit(field, len(self.fit.rows(field)) - 1)

    def _pop_up(self, at: QPoint) -> None:
        index = self.fitted.indexAt(at)
        if not index.isValid():
            return
        part, menu = self.fitted.lines[index.row()].item, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        is_craft = part.field is hangars.FIELD
        text = "&Open a copy in the designer" if is_craft else "&Change its figures"
        add_action(menu, text, partial(self._change, part, BODY))
        if part.places and not is_craft:
            kept = part_of(self._book_id, part.field.key, self.fit.rows(part.field)[part.places[0]])
            add_action(menu, "&Save as a part", partial(self.keeping.emit, kept))
        add_action(menu, "&Drop it all", partial(self._take_out, part))
        menu.popup(self.fitted.viewport().mapToGlobal(at))


def _fitted_line(part: Fitted) -> Entry:
    """A weapon or module has its figures under it. The name of any other part says enough."""
    field = part.field
    if not isinstance(part.fitting, Rack):
        return Entry(part.title, "", field.topic, part, field.help)
    if field is hangars.FIELD:
        return Entry(part.title, part.words, field.topic, part, f"{field.help} Click for a copy.")
    words = f"{field.label} · {part.words}" if listing(field).most == 1 else part.words
    return Entry(
        part.title, words, field.topic, part, "Click to change it, or to save it as a part."
    )


def _addition_line(addition: Addition) -> Entry:
    return Entry(addition.name, addition.words, addition.field.topic, addition)
