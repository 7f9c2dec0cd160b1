"""The form: the ship itself, then the chosen books' fields under their topics."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from ...controllers.design import DesignController, book_figures, idle_ratings
from ...model.library import Library
from ...rules import registry
from ...rules.book import Book
from ...rules.crew.crewing import CREW
from ...rules.design.fields import Field, Listing
from ...rules.design.ship import FACTION, NOTES
from ...rules.design.summary import all_facts
from ...rules.design.topics import TOPICS
from ...rules.words import joined
from ..editors import LinesEditor, TextEditor
from ..focus import focus_order, order_focus
from ..widgets import STRETCH, Part, button, clear, column, framed, label, letters, row, tip
from .crew_table import CrewTable
from .identity import Identity
from .lines import FactLines, FigureLine, RuleTag
from .listing import ListingEditor
from .ratings import Ratings

OTHER = "Other"  # the topic of a field or fact that names none of TOPICS
_Line = FigureLine | ListingEditor | CrewTable
_LAST = "Faction and notes"


def _topic(name: str) -> str:
    return name if name in TOPICS else OTHER


def _card(*parts: Part) -> QFrame:
    layout = column(*parts, spacing=4)
    layout.setContentsMargins(12, 9, 10, 10)
    return framed(layout, "card")


class _Group(QWidget):
    """One book's fields and facts on one topic."""

    def __init__(self, title: str, lines: list[_Line]) -> None:
        super().__init__()
        self.lines, self.facts = lines, FactLines()
        self.setLayout(column(*[label(title, "book")] * bool(title), *lines, self.facts, spacing=4))


class DesignForm(QScrollArea):
    keeping = Signal(object)  # a Part for the library

    def __init__(self, controller: DesignController, library: Library) -> None:
        super().__init__()
        self._controller, self._library = controller, library
        self.books: tuple[Book, ...] = ()
        self.lines: dict[tuple[str, str], _Line] = {}  # by book and key
        self._groups: dict[str, dict[str, _Group]] = {}  # by topic, then book
        self._cards: dict[str, QFrame] = {}
        self._shown: tuple[object, ...] = ()
        self._reshaped = False
        self.identity, self.ratings = Identity(controller), Ratings(controller)
        self.notes = LinesEditor(Field("notes", "Notes", NOTES, ""))
        self.notes.box.setPlaceholderText("Its story and its quirks. They print on the sheet.")
        self.notes.edited.connect(controller.set_notes)
        self.faction = TextEditor(Field("faction", "Faction", FACTION, ""))
        self.faction.box.setPlaceholderText("None. It groups ships in the library.")
        self.faction.edited.connect(controller.set_faction)
        self._topics = column(spacing=8)
        key = label("Defaults are in italics. Yours are bold.", "tag")
        self._first = _card(self.identity)
        faction = row(label("Faction"), self.faction.box)
        self._last = _card(label(_LAST, "heading"), faction, self.notes.box)
        self.idle = label("", "muted", wrap=True)
        self._rated = _card(row(label("Ratings", "heading"), STRETCH, key), self.ratings, self.idle)
        self._made_for = label("", "muted", wrap=True)
        self.give_ratings = button("Give it ratings", controller.give_ratings)
        self.give_ratings.setToolTip(tip("To set them yourself. Its figures stay as they are."))
        self._unrated = _card(row(self._made_for, self.give_ratings))
        self._column = column(
            self._first,
            self._rated,
            self._unrated,
            self._topics,
            self._last,
            STRETCH,
            margin=10,
            spacing=8,
        )
        self.setWidget(framed(self._column))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(letters(self, 52))

    def show_books(self, books: tuple[Book, ...]) -> None:
        if books == self.books:
            return
        clear(self._topics)
        self.books, self.lines, self._shown = books, {}, ()
        for topic in (*TOPICS, OTHER):
            groups = self._groups[topic] = {book.id: self._group(book, topic) for book in books}
            self._cards[topic] = _card(label(topic, "heading"), *groups.values())
            self._topics.addWidget(self._cards[topic])
        self._reshaped = True
        self.refresh()

    def _group(self, book: Book, topic: str) -> _Group:
        fields = [field for field in book.design.fields if _topic(field.topic) == topic]
        fields.sort(key=lambda field: field.key != CREW)  # the people before their defaults
        title = book.title if len(self.books) > 1 else ""
        return _Group(title, [self._line(book, field) for field in fields])

    def _line(self, book: Book, field: Field) -> _Line:
        controller = self._controller
        line: _Line
        if isinstance(field.kind, Listing):
            if field.key == CREW and book.crew.posts:
                line = CrewTable(controller, book, self._library.own_designs)
            else:
                line = ListingEditor(controller, book, field, self._library)
                line.keeping.connect(self.keeping)
            line.reshaped.connect(self._note_shape)
            line.opened.connect(self._bring_into_view)
        else:
            edited = partial(controller.set_figure, book.id, field)
            reset = partial(controller.reset_figure, book.id, field)
            line = FigureLine(field, edited, reset, RuleTag(field, book))
        self.lines[book.id, field.key] = line
        return line

    def refresh(self) -> None:
        design = self._controller.design
        self.identity.refresh()
        self.notes.set_value(design.notes)
        self.faction.set_value(design.faction)
        if self._shown == (
            shown := (
                design.ship_class,
                design.ratings,
                design.sections,
                design.craft,
                design.made_for,
            )
        ):
            return
        self._shown = shown
        self.ratings.refresh()
        idle = [
            f"{joined(names)}: no effect under {book.title}, where your own figures stand."
            for book in self.books
            if (names := idle_ratings(design, book.id))
        ]
        self.idle.setText("\n".join(idle))
        self.idle.setVisible(bool(idle))
        self._rated.setHidden(bool(design.made_for))
        self._unrated.setHidden(not design.made_for)
        if design.made_for:
            title = registry.book(design.made_for).title
            self._made_for.setText(f"Made for {title}, so it needs no ratings.")
        for book in self.books:
            for figure in book_figures(design, book.id):
                self.lines[book.id, figure.field.key].show_figure(figure)
            facts = all_facts(design, book.id)
            for topic, groups in self._groups.items():
                group = groups[book.id]
                group.facts.show_facts([fact for fact in facts if _topic(fact.topic) == topic])
                group.setHidden(not (group.lines or group.facts.lines))
        for topic, card in self._cards.items():
            card.setHidden(all(group.isHidden() for group in self._groups[topic].values()))

    def parts(self) -> dict[str, QFrame]:
        """The cards in view, by their titles."""
        topics = {topic: card for topic, card in self._cards.items() if not card.isHidden()}
        return {"Name and ratings": self._first, **topics, _LAST: self._last}

    def go_to(self, title: str) -> None:
        """Scroll a card to the top, with the focus on its first control."""
        card = self.parts()[title]
        layout = card.layout()
        assert layout
        if first := next((w for w in focus_order(layout) if w.isVisible()), None):
            first.setFocus()
        self.verticalScrollBar().setValue(card.y() - self._column.spacing())

    def reveal(self, book_id: str, field: Field, place: int | None) -> None:
        """Put the focus on one figure, or on the first of a row's."""
        line = self.lines.get((book_id, field.key)) or self.ratings.lines[field.key]
        if isinstance(line, FigureLine):
            line.control.setFocus()
            self.ensureWidgetVisible(line, 0, 80)
        elif isinstance(line, ListingEditor) and place is not None:
            line.edit_row(place)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self._reshaped:
            self._reshaped = False
            order_focus(self._column)
        return super().focusNextPrevChild(forwards)

    def _note_shape(self) -> None:
        self._reshaped = True

    def _bring_into_view(self, widget: QWidget) -> None:
        QTimer.singleShot(30, widget, lambda: self.ensureWidgetVisible(widget, 0, 36))
