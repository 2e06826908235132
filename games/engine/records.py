"""Game records: a profile, a deal and its moves, as text. docs/formats.md gives the format."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from games.engine.deals import fingerprint, parse_deal_number, secret_deck
from games.engine.errors import BadNotation, IllegalMove, quoted
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.reasons import Phrase, grouped
from games.engine.record_text import Squeezed, text_of
from games.engine.rules import Rules, rules_named

VERSION = 1
MAX_BYTES = 256 * 1024
AIDS = ("hint", "solver", "undo")

_FIRST_LINE = f"Rouge et Noir record, version {VERSION}"
_MOVES_PER_LINE = 10
_HEADING = re.compile(r"rougeetnoirrecord,?version([0-9]{1,9})")
_FIELD = re.compile(r"(prefix|rules|deal|seed|aids|moves):")
_COUNT = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{0,9}")
_MOVE = re.compile(r"deal|t[0-9]+-+(?:[tf][0-9]+|s)")
_UNFINISHED = re.compile(r"(?:en?|d|de|dea|t[0-9]*-*[tf]?)?")

Value = TypeVar("Value")

_AT_MOVE = Phrase("at_move", "Line %(line)s, move %(move)s: %(reason)s")
_AT_LINE = Phrase("at_line", "Line %(line)s: %(reason)s")
_RECORD_TOO_LARGE = Phrase(
    "record_too_large", "A record can be at most %(size)s KiB, and this is larger."
)
_SECOND_RECORD = Phrase(
    "second_record", "Line %(line)s: a second record starts here. Give one at a time."
)
_RECORD_EMPTY = Phrase("record_empty", "The record is empty.")
_NOT_A_RECORD = Phrase("not_a_record", "This is not a game record: it has no line “%(heading)s”.")
_OTHER_VERSION = Phrase(
    "other_version",
    "this record is version %(version)s, and only version %(known)s can be read here.",
)
_TOO_MANY_MOVES = Phrase("too_many_moves", "a game can have %(limit)s moves.")
_UNPLAYABLE = Phrase("unplayable", "%(move)s cannot be played. %(reason)s")
_WRONG_COUNT = Phrase(
    "wrong_count", "this line says “%(label)s %(stated)s”, but the record holds %(held)s."
)
_GIVEN_TWICE = Phrase("given_twice", "“%(label)s” is given twice.")
_NO_MOVES_LINE = Phrase("no_moves_line", "the record is cut short: it has no “%(label)s” line.")
_NO_RULES_LINE = Phrase("no_rules_line", "a “%(label)s” line must come before the moves.")
_NO_DEAL_LINE = Phrase("no_deal_line", "one “%(deal)s” or “%(seed)s” must come before the moves.")
_NO_END_LINE = Phrase(
    "no_end_line", "the record is cut short after move %(move)s: it has no “End” line."
)
_OUT_OF_PLACE = Phrase("out_of_place", "%(text)s is out of place.")
_NOT_A_PREFIX = Phrase("not_a_prefix", "%(text)s is not a number of moves.")
_LONG_PREFIX = Phrase("long_prefix", "the prefix leaves no game to play.")
_NOT_AIDS = Phrase("not_aids", "%(text)s is not a list of aids. Choose from %(aids)s.")


class BadRecord(BadNotation):
    """Its message names the line and, if one is at fault, the move."""


@dataclass(frozen=True, slots=True)
class Record:
    """It has a deal's `number` or a sealed deal's `seed`, never both."""

    rules: Rules
    number: str = ""
    seed: str = ""
    moves: tuple[Move, ...] = ()
    aids: tuple[str, ...] = ()
    prefix: int = 0
    """How many of the moves only lead to the game's start."""

    def opening_position(self) -> Position:
        if self.seed:
            return Position.from_deck(secret_deck(self.seed), self.rules)
        return Position.deal(self.number, self.rules)

    def final_position(self) -> Position:
        return self.opening_position().play_all(self.moves)

    def __str__(self) -> str:
        # First, where a release that does not know the line passes over it.
        prefix = [f"Prefix: {self.prefix}"] if self.prefix else []
        lines = [_FIRST_LINE, *prefix, f"Rules: {self.rules.name}"]
        lines.append(f"Seed: {self.seed}" if self.seed else f"Deal: {self.number}")
        if self.aids:
            lines.append(f"Aids: {', '.join(self.aids)}")
        lines.append(f"Moves: {len(self.moves)}")
        for start in range(0, len(self.moves), _MOVES_PER_LINE):
            lines.append(" ".join(map(str, self.moves[start : start + _MOVES_PER_LINE])))
        return "\n".join([*lines, "End", ""])


def read_record(data: bytes | str, *, max_bytes: int = MAX_BYTES, max_moves: int = 0) -> Record:
    """Read a record and replay it. Raises BadRecord at the first thing wrong."""
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > max_bytes:
        raise BadRecord(_RECORD_TOO_LARGE(size=f"{max_bytes / 1024:g}"))
    source = Squeezed(text_of(data))
    (first, end), *others = _copies(source)
    record = _Reader(source, first, end).read(max_moves)
    head, _, moves = source.text[first.start() : end].partition("moves:")
    same = f"{head}moves:{moves.partition('end')[0]}"
    for heading, _ in others:
        # A reply may quote the record that it carries.
        if not source.text.startswith(same, heading.start()):
            line = source.word_at(heading.start()).line
            raise BadRecord(_SECOND_RECORD(line=line))
    return record


def _copies(source: Squeezed) -> list[tuple[re.Match[str], int]]:
    """Each heading that has fields under it, as a mail's subject has not, and where it ends."""
    if not source.text:
        raise BadRecord(_RECORD_EMPTY())
    headings = list(_HEADING.finditer(source.text))
    if not headings:
        raise BadRecord(_NOT_A_RECORD(heading=_FIRST_LINE))
    ends = [heading.start() for heading in headings[1:]] + [len(source.text)]
    spans = list(zip(headings, ends, strict=True))
    return [
        (heading, end)
        for heading, end in spans
        if {"rules", "moves"} <= set(_FIELD.findall(source.text, heading.end(), end))
    ] or spans[-1:]


class _Reader:
    def __init__(self, source: Squeezed, heading: re.Match[str], end: int) -> None:
        self._source, self._heading, self._text = source, heading, source.text[:end]

    def read(self, max_moves: int) -> Record:
        digits = self._heading.start(1)
        version = int(self._heading[1][: self._source.word_at(digits).end - digits])
        if version != VERSION:
            raise self._fault(self._heading.start(), _OTHER_VERSION(version=version, known=VERSION))
        fields = self._fields()
        record = self._without_moves(fields)
        count = _COUNT.match(self._text, fields["moves"].start)
        assert count is not None
        position, moves = record.opening_position(), []
        for number, (offset, move) in enumerate(self._moves(count.end()), 1):
            if number > max_moves > 0:
                raise self._fault(offset, _TOO_MANY_MOVES(limit=grouped(max_moves)), number)
            try:
                position = position.play(move)
            except IllegalMove as reason:
                unplayable = _UNPLAYABLE(move=str(move), reason=str(reason))
                raise self._fault(offset, unplayable, number) from None
            moves.append(move)
        if count[0] and (stated := int(count[0].replace(",", ""))) != len(moves):
            mismatch = _WRONG_COUNT(label="Moves:", stated=stated, held=len(moves))
            raise self._fault(count.start(), mismatch)
        if record.prefix and record.prefix >= len(moves) + (not position.is_won):
            raise self._fault(fields["prefix"].start, _LONG_PREFIX())
        return replace(record, moves=tuple(moves))

    def _fields(self) -> dict[str, slice]:
        """Where each value lies. The moves come last."""
        fields: dict[str, slice] = {}
        label = _FIELD.search(self._text, self._heading.end())
        while label:
            if label[1] in fields:
                raise self._fault(label.start(), _GIVEN_TWICE(label=f"{label[1].title()}:"))
            following = _FIELD.search(self._text, label.end())
            fields[label[1]] = slice(label.end(), following.start() if following else None)
            if label[1] == "moves":
                return fields
            label = following
        raise self._fault(len(self._text), _NO_MOVES_LINE(label="Moves:"))

    def _without_moves(self, fields: dict[str, slice]) -> Record:
        def value(name: str, parse: Callable[[str], Value]) -> Value:
            try:
                return parse(self._text[fields[name]].strip(".,;"))
            except BadNotation as reason:
                raise self._fault(fields[name].start - 1, str(reason)) from None

        moves_label = fields["moves"].start - 1
        if "rules" not in fields:
            raise self._fault(moves_label, _NO_RULES_LINE(label="Rules:"))
        if ("deal" in fields) == ("seed" in fields):
            raise self._fault(moves_label, _NO_DEAL_LINE(deal="Deal:", seed="Seed:"))
        return Record(
            value("rules", lambda name: rules_named(re.sub("-+", "-", name))),
            number=str(value("deal", parse_deal_number)) if "deal" in fields else "",
            seed=value("seed", _checked_seed) if "seed" in fields else "",
            aids=value("aids", _parse_aids) if "aids" in fields else (),
            prefix=value("prefix", _parse_prefix) if "prefix" in fields else 0,
        )

    def _moves(self, offset: int) -> Iterator[tuple[int, Move]]:
        text, number = self._text, 1
        while not text.startswith("end", offset := _after_separators(text, offset)):
            if _UNFINISHED.fullmatch(text, offset):
                raise self._fault(len(text) - 1, _NO_END_LINE(move=number - 1))
            word, found = self._source.word_at(offset), _MOVE.match(text, offset)
            try:
                move = Move.parse(found[0] if found else word.written)
            except BadNotation as reason:
                # What is left over from a word belongs to the move that began it.
                at_fault = number - (not found and word.start < offset and number > 1)
                raise self._fault(offset, str(reason), at_fault) from None
            if not found:
                raise self._fault(offset, _OUT_OF_PLACE(text=quoted(word.written)), number)
            yield offset, move
            offset, number = found.end(), number + 1

    def _fault(self, offset: int, reason: str, move: int = 0) -> BadRecord:
        line = self._source.word_at(offset).line
        if move:
            return BadRecord(_AT_MOVE(line=line, move=move, reason=reason))
        return BadRecord(_AT_LINE(line=line, reason=reason))


def _after_separators(text: str, offset: int) -> int:
    while text.startswith((",", ";", "."), offset):
        offset += 1
    return offset


def _checked_seed(text: str) -> str:
    fingerprint(text)
    return text


def _parse_prefix(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise BadNotation(_NOT_A_PREFIX(text=quoted(text)))
    return int(text)


def _parse_aids(text: str) -> tuple[str, ...]:
    if re.sub("|".join([*AIDS, "none", "[,;]"]), "", text):
        raise BadNotation(_NOT_AIDS(text=quoted(text), aids=", ".join(AIDS)))
    return tuple(aid for aid in AIDS if aid in text)
