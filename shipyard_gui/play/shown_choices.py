"""The players' choices as their screen may word them: with nothing of an enemy's figures."""

from msgspec import Struct

from ..rules.battle import engine
from ..rules.battle.menus import Menu, Offer, Order
from ..rules.battle.state import Battle
from ..rules.blocks import Band
from ..rules.crew.duties import setting_key
from ..rules.design.fields import Field, Option, Switch
from ..rules.hexes import Hex
from ..rules.registry import book
from ..rules.values import NOBODY
from .choices import Numbered, is_picked, is_the_players, numbered_choices, options_of


class Button(Struct, frozen=True):
    """An offer, a setting with its value, or an option of a setting."""

    number: int  # 0 if it cannot be chosen now
    label: str
    who: str = ""
    value: str = ""  # of a setting
    note: str = ""  # an offer's chance, or why it is refused
    on: bool | None = None  # for a switch or an option
    primary: bool = False  # what Enter does
    opened: bool = False
    does: str = ""  # of an option that is a crew's action


class Choosing(Struct, frozen=True):
    prompt: str
    buttons: tuple[Button, ...]
    lead: str  # whose offer Enter takes
    target: int = NOBODY
    reach: frozenset[Hex] = frozenset()
    path: tuple[Hex, ...] = ()  # of the move that Enter makes
    bands: tuple[Band, ...] = ()  # of the weapon that is picked
    options: tuple[Button, ...] = ()  # of the setting that is opened


def _action(setting: Field, number: int, option: Option) -> Button:
    """Its chance and what it does are the crew's own affair, whoever their target is."""
    name = option.value or option.label
    chance, does = option.label[len(name) + 2 :], option.help.removeprefix("Success: ")
    does = does[:1].upper() + does[1:]
    return Button(number, name, note=chance, on=is_picked(setting, option), does=does)


def without_figures(label: str) -> str:
    """A book puts a label's figures after a colon."""
    return label.partition(": ")[0]


def is_telling(offer: Offer, veiled: set[int], target_is_veiled: bool) -> bool:
    """Whether an offer's chance would tell of the figures of one of these ships."""
    questions = (offer.question, *offer.also_needed, *offer.other_shots)
    rolls = [roll for question in questions if question for roll in question.rolls]
    against = {ship for roll in rolls for ship in (roll.owner, roll.target)}
    return not veiled.isdisjoint(against) or (offer.attack and target_is_veiled)


class _Wording:
    """Figures go if they may be an enemy's."""

    def __init__(self, public: Battle, menu: Menu) -> None:
        self._veiled = {ship.id for ship in public.ships if ship.masked}
        self._tilts = public.tilts
        self.discreet = menu.target in self._veiled

    def label(self, text: str) -> str:
        return without_figures(text) if self.discreet else text

    def chance(self, offer: Offer) -> str:
        if is_telling(offer, self._veiled, self.discreet):
            return ""
        return offer.chance_in_words(self._tilts)

    def button(self, each: Numbered, primary: Offer | None, opened: str) -> Button:
        choice, number = each.choice, each.number
        if isinstance(choice, Offer):
            note = choice.refusal or self.chance(choice)
            return Button(number, choice.label, each.who, note=note, primary=choice is primary)
        if isinstance(choice.kind, Switch):
            return Button(number, self.label(choice.label), each.who, on=bool(choice.default))
        picked = [self.label(o.label) for o in options_of(choice) if is_picked(choice, o)]
        value = ", ".join(picked) or "none"
        return Button(
            number, self.label(choice.label), each.who, value, opened=choice.key == opened
        )

    def options(self, setting: Field) -> tuple[Button, ...]:
        """To mark one as refused might tell of the target, too."""
        if setting.key == setting_key(setting.who):
            return tuple(_action(setting, *each) for each in enumerate(options_of(setting), 1))
        return tuple(
            Button(
                0 if option.refusal and not self.discreet else number,
                self.label(option.label),
                on=is_picked(setting, option),
            )
            for number, option in enumerate(options_of(setting), 1)
            if not (option.telling and self.discreet)
        )


def choosing(real: Battle, public: Battle, draft: Order, opened: str) -> Choosing | None:
    """What the players are choosing between, given what the GM has picked for them so far."""
    waiting = engine.decision(real)
    if waiting is None or not is_the_players(real, waiting):
        return None
    menu = waiting.menu(real, draft)
    listed, words = numbered_choices(real, waiting, menu), _Wording(public, menu)
    primary = menu.offer(draft.verb) or menu.primary
    lead = next((each.who for each in listed if each.choice is primary), "")
    settings = [each.choice for each in listed if isinstance(each.choice, Field)]
    return Choosing(
        menu.prompt,
        tuple(words.button(each, primary, opened) for each in listed),
        lead,
        menu.target,
        menu.reach,
        primary.path if primary else (),
        book(real.book).display.bands(public, public.ships[waiting.ship], menu.order("").picks),
        next((words.options(setting) for setting in settings if setting.key == opened), ()),
    )
