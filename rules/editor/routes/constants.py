"""Trying other values for constants, keeping them, and the book's title."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from fastapi import APIRouter

from ...importers.editing.editor import Shared
from ...model.constants import triable
from ...model.game import Settings
from ...problems import Mistake
from ...syntax.parser import parse
from ..constant_values import constant_values
from ..edits.constants import Kind, constants_in, files_with_constants, with_setting, with_values
from ..files import Conflict
from ..session import Session
from ..typed_text import without_invisibles
from .common import CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/constants")

SettingKey = Literal["title", "subtitle", "author"]
_GAME_FILE = "data/game.yaml"


@dataclass(frozen=True)
class ShownConstant:
    """`text` is None for a ruling that has no value."""

    name: str
    kind: Kind
    label: str
    help: str
    text: str | None
    ladder: str
    path: str
    line: int


@dataclass(frozen=True)
class Listing:
    constants: list[ShownConstant]
    settings: dict[str, str]
    is_complete: bool


@dataclass(frozen=True)
class ShownValues:
    values: dict[str, str]
    says: dict[str, str]
    problems: dict[str, list[ShownProblem]]


@dataclass(frozen=True)
class Trial:
    name: str
    text: str


@dataclass(frozen=True)
class Names:
    names: list[str]


@dataclass(frozen=True)
class Setting:
    key: SettingKey
    text: str
    replaces: str


@router.get("")
def listing(session: CurrentSession) -> Listing:
    reading = session.reading()
    game = reading.game
    constants = [
        ShownConstant(
            *(each.name, each.kind, each.label, each.help),
            text=each.text if each.value else None,
            ladder=each.ladder,
            path=document.name,
            line=each.member.key.place.line,
        )
        for document in files_with_constants(game)
        for each in constants_in(document, game)
    ]
    settings = {key: getattr(game.settings, key) for key in get_args(SettingKey)}
    return Listing(constants, settings, reading.complete)


@router.get("/values")
def values(session: CurrentSession) -> ShownValues:
    found = session.worker("calculator").call(constant_values, session.game_now(), replace=True)
    problems = {name: shown_problems(each) for name, each in found.problems.items()}
    return ShownValues(found.values, found.says, problems)


@router.post("/try")
def try_value(session: CurrentSession, trial: Trial) -> None:
    if not (text := trial.text.strip()):
        raise Mistake("Type a number or a formula.")
    if trial.name not in triable(session.reading().game):
        raise _not_found(trial.name)
    parse(text)
    with session.files.lock:
        session.preview.try_constants({**session.preview.tried, trial.name: text})


@router.post("/put-back")
def put_back(session: CurrentSession, chosen: Names) -> None:
    with session.files.lock:
        tried = session.preview.tried
        rest = {name: text for name, text in tried.items() if name not in chosen.names}
        if rest != tried:
            session.preview.try_constants(rest)


@router.post("/keep")
def keep(session: CurrentSession, chosen: Names) -> None:
    with session.files.lock:
        kept = {name: text for name, text in session.preview.tried.items() if name in chosen.names}
        game = session.reading().game
        if missing := kept.keys() - triable(game).keys():
            raise _not_found(min(missing))
        files = (session.files.read(document.name) for document in files_with_constants(game))
        try:
            edits = [(file, with_values(file.document, game, kept)) for file in files]
        except Shared:
            raise Mistake("This value is shared with others. Change it under Rules.") from None
        label = "Set " + ", ".join(f"{name} to {text}" for name, text in kept.items())
        session.files.write(label, [file.edited(each) for file, each in edits if each])
        put_back(session, chosen)


@router.post("/setting")
def set_setting(session: CurrentSession, setting: Setting) -> str:
    """Gives the setting as it is now read: a title that is left empty has its default."""
    text = without_invisibles(setting.text).strip()
    with session.files.lock:
        file = session.files.read(_file_of_settings(session, setting))
        edits = with_setting(file.document, setting.key, text)
        session.files.write(f"Change the {setting.key}", [file.edited(edits)], is_typing=True)
    return text or str(getattr(Settings, setting.key))


def _file_of_settings(session: Session, setting: Setting) -> str:
    reading = session.reading()
    settings = reading.game.settings
    if not reading.complete:
        raise Mistake("This can be saved once the mistake under Problems is mended.")
    saved = getattr(settings, setting.key)
    if saved not in (setting.replaces.strip(), setting.text.strip()):
        raise Conflict(f'Another program or tab has made the {setting.key} "{saved}".')
    return settings.place.document.name if settings.place else _GAME_FILE


def _not_found(name: str) -> Mistake:
    return Mistake(f'The game has no constant "{name}" now, or its file has a mistake.')
