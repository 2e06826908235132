import pytest
from babel.messages import Catalog
from django.core.management import CommandError, call_command

from rouge_noir import catalogues
from tools.messages import checks, files
from tools.messages.__main__ import Command
from tools.messages.extraction import extract_all
from tools.messages.pseudo import disguise
from tools.messages.scripts import NotLiteral, messages_in

SPACE = "\N{NO-BREAK SPACE}"


def test_every_language_is_complete_current_and_well_formed():
    call_command(Command(), "--check")


def faults(english, translation, source=None, language="fr", **options):
    catalogue, template = Catalog(language), Catalog()
    catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    catalogue.add(english, translation, **options)
    template.add(source or english)
    return [fault for _, fault in checks.faults(catalogue, template)]


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("Deal", "", "is not translated"),
        (("A card", "%(count)s cards"), ("Une carte", ""), "is not translated"),
        ("Deal %(number)s", "Donne", "placeholders"),
        ("Deal %(number)s", "Donne %(numero)s", "placeholders"),
        ("Deal %(number)s", "Donne %(number)", "placeholders"),
        (("A card", "%(count)s cards"), ("Une carte", "Des cartes"), "placeholders"),
        ("All", f"100{SPACE}%", "placeholders"),
        ("<b>Won</b>", "Gagnée", "markup"),
        ("<b>Won</b>", "</b>Gagnée<b>", "markup"),
        ('<a href="/guide">Rules</a>', '<a href="/regles">Règles</a>', "markup"),
        ("Won!", "Gagnée!", "no-break space"),
        ("Won?", "Gagnée ?", "no-break space"),
        ("Deal: 3", "Donne: 3", "colon"),
        ("Deal: 3", "Donne : 3", "colon"),
        ("“Deal”", "« Donne »", "inside"),
        ("“Deal”", "“Donne”", "quotation marks"),
        ("The Ace", "L'as", "apostrophe"),
    ],
)
def test_a_faulty_translation_is_found(english, french, fault):
    assert fault in faults(english, french)[0]


@pytest.mark.parametrize(
    ("english", "french"),
    [
        (("A card", "%(count)s cards"), ("Une carte", "%(count)s cartes")),
        ("At 00:00: <code>a: 'b'</code>", f"À 00:00{SPACE}: <code>a: 'b'</code>"),
        ('<a href="/?a=b">%(share)s%%</a>?', f'<a href="/?a=b">%(share)s{SPACE}%%</a>{SPACE}?'),
    ],
)
def test_a_sound_translation_passes(english, french):
    assert faults(english, french) == []


@pytest.mark.parametrize(
    ("language", "english", "wrong", "right", "fault"),
    [
        ("de", "“Deal”", "“Geben”", "„Geben“", "quotation marks"),
        ("de", "A - B", "A - B", "A – B", "dash"),
        ("de", "Move %(card)s", "Lege die %(card)s", "Lege %(card)s", "article"),
        ("es", "Won?", "Ganada?", "¿Ganada?", "¿"),
        ("es", "Won! Go!", "¡Ganada! Ya!", "¡Ganada! ¡Ya!", "¡"),
        ("es", "“Deal”", "« Reparto »", "«Reparto»", "quotation marks"),
        ("es", "From %(card)s", "De %(card)s", "Desde %(card)s", "de el"),
    ],
)
def test_each_language_is_held_to_its_own_rules(language, english, wrong, right, fault):
    assert fault in faults(english, wrong, language=language)[0]
    assert faults(english, right, language=language) == []


def test_fuzzy_stale_and_missing_messages_are_found():
    assert faults("Deal", "Donne", flags=["fuzzy"]) == ["is marked fuzzy"]
    assert faults("Deal", "Donne", source="A deal") == [
        "is no longer in the source",
        "is not in the catalogue",
    ]


def extracted(root, sources):
    for name, source in sources.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(source)
    return {(message.context, message.id) for message in files.entries(extract_all(root))}


def test_messages_are_found_in_every_kind_of_source(tmp_path):
    sources = {
        "games/a.py": 'A = pgettext_lazy("verb", "Deal")\nB = Phrase("code", "Won" " it.")',
        "frontend/templates/mail.txt": '    {% translate "Hello" %}\n  {% translate "100%" %}',
        "frontend/templates/a.html": (
            "{% blocktranslate trimmed count count=n %}\n A row {% plural %}{{ count }}\n rows"
            '{% endblocktranslate %}{% include "b.html" with label=_("Play") %}'
        ),
        "frontend/static/js/a/b.js": (
            '/** gettext("No") */ `${`${gettext("In" +\n "side")}`}`; npgettext("c", "1", "2", n);'
        ),
    }

    assert extracted(tmp_path, sources) == {
        ("verb", "Deal"),
        *((None, text) for text in ("Won it.", "Hello", "100%%", "Play", "Inside")),
        (None, ("A row", "%(count)s rows")),
        ("c", ("1", "2")),
    }


@pytest.mark.parametrize("call", ["gettext(name)", "gettext(`Hi`)", 'gettext("Hi " + name)'])
def test_a_script_whose_message_is_not_a_literal_is_refused(tmp_path, call):
    with pytest.raises(NotLiteral, match=r"js/a/b\.js"):
        extracted(tmp_path, {"frontend/static/js/a/b.js": call})


def test_a_new_language_starts_with_its_own_plurals_and_fails_the_check(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCALE", tmp_path)
    call_command(Command(), "--add", "pl")
    written = (tmp_path / "pl.po").read_text()
    call_command(Command())

    assert "nplurals=3" in written
    assert (tmp_path / "pl.po").read_text() == written
    with pytest.raises(CommandError, match="Faults"):
        call_command(Command(), "--check")
    with pytest.raises(CommandError, match="not the code"):
        call_command(Command(), "--add", "../french")


def test_the_pseudo_language_is_longer_and_keeps_placeholders_and_markup():
    assert disguise('<a href="/x">Rules</a> %(name)s') == '<a href="/x">Ŕúĺéššš</a> %(name)s'


def test_each_message_of_a_script_is_found_in_the_bundles(settings):
    """The server picks a bundle's translations by looking for their English in its text."""

    def text_of(folder):
        paths = (settings.FRONTEND_DIR / "static" / folder).rglob("*.js")
        return [path.read_text(encoding="utf-8") for path in paths]

    found = [each for source in text_of("js") for each in messages_in(source)]
    table = dict.fromkeys(files.forms(each.id)[0] for each in found)

    assert len(table) > 500
    assert table.keys() - catalogues.used_by("".join(text_of("dist")), table).keys() == set()
