"""What can be done with one of the party's people."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from ...campaign import crew
from ...controllers.campaign import CampaignController
from ...rules.design.fields import Choices, Field, Option
from ...rules.design.ship import FACTION
from ...rules.registry import book
from ...rules.values import Table
from ..asking import FormDialog
from ..widgets import add_action, literal


class People:
    def __init__(self, page: QWidget, controller: CampaignController) -> None:
        self._page, self._controller, self._change = page, controller, controller.change

    def fill_menu(self, ship: str, name: str, menu: QMenu) -> None:
        if ship != crew.ASHORE:
            add_action(menu, "&Advance…", partial(self.advance, ship, name))
            add_action(menu, "Change &posts…", partial(self.change_posts, ship, name))
            add_action(menu, "Re&name…", partial(self.rename, ship, name))
            add_action(menu, "&Replace with somebody new…", partial(self.replace, ship, name))
            menu.addSeparator()
        for to in (each.name for each in self._controller.campaign.party if each.name != ship):
            add_action(menu, f"Move to {literal(to)}", partial(self._move, ship, name, to))
        if ship != crew.ASHORE:
            add_action(menu, "Put as&hore", partial(self._move, ship, name, crew.ASHORE))
        leave = partial(crew.dismissed, ship=ship, name=name)
        add_action(menu, "&Leave the party", partial(self._change, f"Let {name} go", leave))

    def _move(self, ship: str, name: str, to: str) -> None:
        self._change(f"Move {name}", lambda campaign: crew.moved(campaign, ship, name, to))

    def _posts(self, held: tuple[str, ...]) -> Field:
        posts = book(self._controller.campaign.book).crew.posts
        return Field("posts", "Posts", Choices(tuple(Option(p.key, p.label) for p in posts)), held)

    def advance(self, ship: str, name: str) -> None:
        now = crew.skills(self._controller.campaign, ship, name)
        better = crew.a_grade_better(self._controller.campaign, ship, name)

        def accept(values: Table) -> bool:
            return self._change(f"Advance {name}", lambda c: crew.advanced(c, ship, name, values))

        def sum_up() -> None:
            gains = crew.gains(now, dialog.form.values) or "No change"
            dialog.note.setText(f"{gains}.")

        rising_first = sorted(now, key=lambda field: better[field.key] == field.default)
        fields = tuple(replace(field, default=better[field.key]) for field in rising_first)
        dialog = FormDialog(self._page, f"Advance {name}", fields, "Advance", accept, " ")
        dialog.form.edited.connect(sum_up)
        sum_up()

    def change_posts(self, ship: str, name: str) -> None:
        def accept(values: Table) -> bool:
            moved = partial(crew.with_posts, ship=ship, name=name, posts=values["posts"])
            return self._change(f"Change {name}'s posts", moved)

        field = self._posts(crew.posts_of(self._controller.campaign, ship, name))
        FormDialog(self._page, f"{name}'s posts", (field,), "Apply", accept)

    def rename(self, ship: str, name: str) -> None:
        def accept(values: Table) -> bool:
            renamed = partial(crew.renamed, ship=ship, name=name, new=values["name"])
            return self._change(f"Rename {name}", renamed)

        field = Field("name", "Name", FACTION, name)
        FormDialog(self._page, f"Rename {name}", (field,), "Rename", accept)

    def replace(self, ship: str, name: str) -> None:
        def accept(values: Table) -> bool:
            replaced = partial(crew.replaced, ship=ship, name=name, newcomer=values["name"])
            return self._change(f"Replace {name}", replaced)

        note = f"They take all of {name}'s posts, with the book's usual skills. {name} goes ashore."
        field = Field("name", "Name", FACTION, "")
        FormDialog(self._page, f"Replace {name}", (field,), "Replace", accept, note)

    def hire(self, ship: str) -> None:
        def accept(values: Table) -> bool:
            hired = partial(crew.hired, ship=ship, newcomers=[(values["name"], values["posts"])])
            return self._change(f"Sign on {values['name']}", hired)

        posts = next(iter(crew.free_stations(self._controller.campaign, ship)), ())
        fields = (Field("name", "Name", FACTION, ""), self._posts(posts))
        FormDialog(self._page, f"Sign somebody on aboard {ship}", fields, "Sign on", accept)

    def name_crew(self, ship: str) -> None:
        campaign = self._controller.campaign
        stations = {posts[0]: posts for posts in crew.free_stations(campaign, ship)}

        def accept(values: Table) -> bool:
            newcomers = [(values[key], posts) for key, posts in stations.items()]
            return self._change("Name the crew", lambda c: crew.hired(c, ship, newcomers))

        fields = tuple(
            Field(key, crew.labels(campaign, posts), FACTION, "") for key, posts in stations.items()
        )
        note = "One name for each player. The ship's own hands keep any station left empty."
        FormDialog(self._page, f"The crew of {ship}", fields, "Sign on", accept, note)
