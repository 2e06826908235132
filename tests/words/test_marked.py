"""No sentence reaches a refusal or a message without passing through the catalogues."""

import ast
import re

import pytest

from tests.support.programs import ROOT

SENTENCE_TAKERS = {
    *("Refused", "TurnedAway", "Refusal", "ValidationError", "throttle", "too_long", "refuse"),
    *("add_error", "message_user"),
}
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("games", "rouge_noir")
    for path in (ROOT / package).rglob("*.py")
    if not {"migrations", "commands"} & set(path.parts)
}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def with_subclasses(names, trees):
    classes = [each for tree in trees for each in nodes(tree, ast.ClassDef)]
    while new := {each.name for each in classes if names & set(map(name_of, each.bases))} - names:
        names = names | new
    return names


def literals(node, assigned):
    """The bare text that an expression may give. What a call returns is taken as translated."""
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.Name(id=name):
            others = {key: values for key, values in assigned.items() if key != name}
            for value in assigned.get(name, ()):
                yield from literals(value, others)
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "x" for part in parts)
        case ast.Call(func=ast.Attribute(value=text, attr="format")):
            yield from literals(text, assigned)
        case ast.Call(func=ast.Name(id="filled" | "format_lazy" | "worded"), args=[text, *_]):
            yield from literals(text, assigned)
        case ast.IfExp() | ast.BinOp() | ast.BoolOp() | ast.Dict() | ast.List():
            for child in ast.iter_child_nodes(node):
                yield from literals(child, assigned)


def unmarked(tree, takers):
    assigned = {}
    for statement in nodes(tree, ast.Assign):
        assigned.setdefault(name_of(statement.targets[0]), []).append(statement.value)
    calls = [
        call
        for call in nodes(tree, ast.Call)
        if name_of(call.func) in takers or ast.unparse(call.func).startswith("messages.")
    ]
    for subclass in nodes(tree, ast.ClassDef):
        if subclass.name in takers:
            calls += [c for c in nodes(subclass, ast.Call) if name_of(c.func) == "__init__"]
    return [
        (call.lineno, text)
        for call in calls
        for argument in (*call.args, *(keyword.value for keyword in call.keywords))
        for text in literals(argument, assigned)
        # Codes, keys and field names have neither two words nor a capital.
        if re.search(r"[a-z],? [a-z]|^[A-Z][a-z]", text)
    ]


def test_every_refusal_and_message_is_marked_for_translation():
    takers = with_subclasses(SENTENCE_TAKERS, SOURCES.values())
    found = {path: unmarked(tree, takers) for path, tree in SOURCES.items()}

    assert {"NotFound", "NameTaken"} <= takers
    assert {path: texts for path, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    "source",
    [
        'raise Refused("It is full.")',
        'TurnedAway(Close.FORBIDDEN, f"{name} is away.")',
        'FULL = "It is full."\nRefusal("illegal", FULL)',
        'throttle(key, message=filled("Only %(count)s.", count=2))',
        'messages.info(request, _("Saved.") if saved else "Lost.")',
        'forms.ValidationError({"name": "It is %s." % state})',
        'class Full(Refused):\n def __init__(self): super().__init__("It is full.")',
    ],
)
def test_each_way_to_pass_a_bare_sentence_is_found(source):
    tree = ast.parse(source)
    assert len(unmarked(tree, with_subclasses(SENTENCE_TAKERS, [tree]))) == 1
