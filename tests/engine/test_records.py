import contextlib
import html
import random
import textwrap
from email import policy
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import MAX_DEAL_NUMBER, PROFILES, STANDARD
from games.engine.records import AIDS, MAX_BYTES, BadRecord, Record, read_record

# Records in players' hands must read for ever, so this file never changes.
FROZEN = Path(__file__).with_name("record-v1.txt").read_text(encoding="utf-8")


def wrapped(text, width):
    """As a crude mailer does: at a fixed column, inside a word or not."""
    lines = text.splitlines()
    return "\n".join(line[at : at + width] for line in lines for at in range(0, len(line), width))


TEXT_CHANGES = {
    "a title": lambda text: f"Subject: Rouge et Noir record, version 1\nMy moves:\n\n{text}",
    "a date under the heading": lambda text: text.replace("\n", "\n25/12/2026\n", 1),
    "a signature": lambda text: f"{text}\n-- \nSent from my phone. Deal: 7 t1-t2\n",
    "a code block": lambda text: f"```text\n{text}```",
    "bold labels": lambda text: text.replace("Rules:", "**Rules:**"),
    "commas": lambda text: text.replace(" t", ", t"),
    "upper case": str.upper,
    "title case": str.title,
    "long dashes": lambda text: text.replace("-", "—"),
    "spaced dashes": lambda text: text.replace("-", " – "),
    "arrows": lambda text: text.replace("-t", "->t"),
    "full width": lambda text: text.replace("t", "ｔ").replace("1", "１"),
    "invisible characters": lambda text: text.replace("-", "\u200b-\u2060"),
    "extra spaces": lambda text: text.replace(" ", " \t\xa0").replace("\n", "  \n\n "),
    "one line": lambda text: text.replace("\n", " "),
    "lost line ends": lambda text: text.replace("\n", ""),
    "wrapped at dashes": lambda text: textwrap.fill(text, 23),
    "wrapped inside moves": lambda text: wrapped(text, 7),
    "quoted": lambda text: textwrap.indent(text, "> > "),
    "quoted under a copy": lambda text: f"{text}\nOn Friday:\n{textwrap.indent(text, '> ')}",
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@st.composite
def records(draw):
    deal = draw(
        st.fixed_dictionaries({"number": st.integers(1, MAX_DEAL_NUMBER).map(str)})
        | st.fixed_dictionaries({"seed": st.binary(min_size=32, max_size=32).map(bytes.hex)})
    )
    rules = draw(st.sampled_from(list(PROFILES.values())))
    chooser = random.Random(draw(st.integers()))
    position, moves = Record(rules, **deal).opening_position(), []
    for _ in range(draw(st.integers(0, 40))):
        if legal := position.legal_moves():
            moves.append(chooser.choice(legal))
            position = position.play(moves[-1])
    aids = tuple(aid for aid in AIDS if draw(st.booleans()))
    return Record(rules, moves=tuple(moves), aids=aids, **deal)


def test_version_1_reads_and_is_written_as_it_always_was():
    record = read_record(FROZEN)
    assert (record.rules, record.number, record.aids) == (STANDARD, "1", ("hint", "undo"))
    assert len(record.moves) == 161
    assert record.final_position().is_won
    assert str(record) == FROZEN


@pytest.mark.parametrize("change", TEXT_CHANGES)
def test_a_mangled_record_reads_the_same(change):
    assert read_record(TEXT_CHANGES[change](FROZEN)) == read_record(FROZEN)


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
def test_any_encoding_reads_the_same(encoding):
    text = f"Partie gagnée\n{FROZEN.replace('-', '–')}"
    assert read_record(text.encode(encoding)) == read_record(FROZEN)


def as_html(text):
    lines = [html.escape(line).replace(" t", "&nbsp;t") for line in text.splitlines()]
    body = "<br>".join(lines).replace("Rules:", '<b style="color:\nred">Rules:</b>')
    return f'<html><head><style>p {{margin: 0}}</style></head><div dir="ltr">{body}</div></html>'


def mail(text, page=None, attached=None, cte=None):
    message = EmailMessage(policy.SMTP)
    message["Subject"] = "Rouge et Noir record, version 1"
    message.set_content(text, cte=cte)
    if page:
        message.add_alternative(as_html(page), subtype="html", cte=cte)
    if isinstance(attached, bytes):
        message.add_attachment(attached, "application", "octet-stream", filename="game.txt")
    elif attached:
        message.add_attachment(attached)
    return message


DASHED = f"Gagné !\n{FROZEN.replace('-', '–')}"
QUOTED = textwrap.indent(FROZEN, "> ")
MAILS = {
    **{cte: mail(DASHED, DASHED, cte=cte) for cte in ("8bit", "quoted-printable", "base64")},
    "quoted": mail(QUOTED, QUOTED, cte="quoted-printable"),
    "attached": mail("Here it is.", attached=FROZEN.encode("utf-16")),
    "forwarded": mail("See below.", attached=mail(FROZEN, FROZEN, cte="base64")),
}


@pytest.mark.parametrize("form", MAILS)
def test_a_whole_mail_reads_the_same_as_a_file_or_pasted(form):
    saved = MAILS[form].as_bytes()
    for data in (saved, b"From ada Fri Dec 25 10:00:00 2026\n" + saved, f"\n{saved.decode()}"):
        assert read_record(data) == read_record(FROZEN)


def test_a_mail_with_two_different_records_is_refused():
    with pytest.raises(BadRecord, match="a second record"):
        read_record(mail(FROZEN, attached=str(Record(STANDARD, "5"))).as_bytes())


@pytest.mark.parametrize(
    "headers",
    [
        "Content-Type: message/rfc822\n\n" * 5000,
        "Content-Type: multipart/mixed; boundary*=a; boundary*0=b\n\n",
    ],
    ids=["too many parts", "a malformed boundary"],
)
def test_a_mail_that_cannot_be_taken_apart_is_read_as_plain_text(headers):
    assert read_record(headers + FROZEN) == read_record(FROZEN)


@given(
    records(),
    st.sets(st.sampled_from(list(TEXT_CHANGES)), max_size=5),
    st.sampled_from(ENCODINGS),
    st.integers(1, 80),
)
def test_any_record_survives_any_journey(record, changes, encoding, width):
    text = str(record)
    for name, change in TEXT_CHANGES.items():
        text = change(text) if name in changes else text
    assert read_record(wrapped(text, width).encode(encoding)) == record


@settings(max_examples=10)
@given(records())
def test_a_record_cut_anywhere_is_refused(record):
    text = str(record).rstrip()
    for length in range(len(text)):
        with pytest.raises(BadRecord):
            read_record(text[:length])


@given(st.integers(0, len(FROZEN)), st.integers(0, 20), st.text() | st.text("t019-fs deal:\n"))
def test_damage_is_refused_or_leaves_a_legal_game(start, length, insert):
    with contextlib.suppress(BadRecord):
        record = read_record(FROZEN[:start] + insert + FROZEN[start + length :])
        assert len(record.moves) == 161
        record.final_position()


@given(st.binary())
def test_any_bytes_are_refused_with_a_message(data):
    with pytest.raises(BadRecord, match=r"empty|not a game record"):
        read_record(data)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("t3-t7 t4", "t3-t2 t4", r"^Line 7, move 11: t3-t2 cannot be played\. The .* needs a"),
        ("t7-t8 t8-t9", "t7-t88 t8-t9", "^Line 6, move 2: “t7-t88” is not a move"),
        ("t7-t8 t8-t9", "t7-t8x t8-t9", "^Line 6, move 2: “t7-t8x” is not a move"),
        ("t7-t8 t8-t9", "Oops t8-t9", "^Line 6, move 2: “Oops” is not a move"),
        ("t5-f2\nEnd\n", "t5-", "^Line 22: the record is cut short after move 160"),
        ("t5-f2\nEnd", "End", "^Line 5: this line says “Moves: 161”, but the record holds 160"),
        ("version 1", "version 2", "^Line 1: this record is version 2, and only version 1"),
        ("standard-1", "standard-9", "^Line 2: “standard-9” is not a rules profile"),
        ("Deal: 1", "Deal: 0", "^Line 3: Deal numbers run from 1"),
        ("Deal: 1", "Deal: 2", "^Line 6, move 2: t7-t8 cannot be played"),
        ("Deal: 1", "Seed: abc", "^Line 3: A seed is 64 hexadecimal digits"),
        ("Deal: 1", "Deal: 1\nDeal: 2", "^Line 4: “Deal:” is given twice"),
        ("Deal: 1\n", "", "^Line 4: one “Deal:” or “Seed:” must come"),
        ("Rules: standard-1\n", "", "^Line 4: a “Rules:” line must come"),
        ("hint, undo", "luck", "^Line 4: “luck” is not a list of aids"),
        ("End\n", f"End\n{Record(STANDARD, '5')}", "^Line 24: a second record starts here"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_bad_record_says_where_and_why(old, new, message, line_end):
    with pytest.raises(BadRecord, match=message):
        read_record(FROZEN.replace(old, new, 1).replace("\n", line_end))


def test_a_record_written_by_hand_needs_no_count():
    text = "Rouge et Noir record version 1\nDeal: #1\nRules: Standard-1\nMoves: t5-t6, deal. End"
    assert list(map(str, read_record(text).moves)) == ["t5-t6", "deal"]


def test_the_limits_are_exact():
    largest = FROZEN.ljust(MAX_BYTES)
    assert read_record(largest, max_moves=161) == read_record(FROZEN)
    with pytest.raises(BadRecord, match="at most 256 KiB"):
        read_record(largest + " ")
    with pytest.raises(BadRecord, match="move 161: a game can have 160 moves"):
        read_record(FROZEN, max_moves=160)


def test_the_example_in_the_manual_is_as_it_would_be_written():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    example = manual.split("```text\n")[1].split("```")[0]
    assert str(read_record(example)) == example


@pytest.mark.parametrize(
    ("prefix", "fault"),
    [("2", None), ("3", "Line 2: the prefix leaves no game"), ("two", "not a number of moves")],
)
def test_a_prefix_is_some_of_the_moves(prefix, fault):
    text = f"Rouge et Noir record, version 1\nPrefix: {prefix}\nRules: standard-1\nDeal: 1\n"
    text += "Moves: 2\nt5-t6 t7-t8\nEnd\n"
    if fault:
        with pytest.raises(BadRecord, match=fault):
            read_record(text)
    else:
        assert (read_record(text).prefix, str(read_record(text))) == (2, text)
