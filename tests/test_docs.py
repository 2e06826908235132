import doctest
import math
import re

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class
from django.core.management.commands import migrate

from rouge_noir.settings import environment
from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SETTINGS = "".join(path.read_text() for path in (ROOT / "rouge_noir/settings").glob("*.py"))


def page_text(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_in(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_engine_example_runs_as_shown():
    path = str(ROOT / "docs/architecture.md")
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 5)


def test_the_source_names_only_pages_that_exist():
    folders = ("games", "rouge_noir", "frontend", "benchmarks", "deploy")
    kinds = (".py", ".js", ".html", ".md", ".env")
    files = [path for name in folders for path in (ROOT / name).rglob("*") if path.suffix in kinds]
    named = {name for path in files for name in re.findall(r"docs/[\w-]+\.md", path.read_text())}
    assert "docs/configuration.md" in named
    assert [name for name in named if not (ROOT / name).exists()] == []


def documented_settings():
    rows = re.findall(r"^\| `([A-Z_]+)` \|([^|]*)\|", page_text("configuration"), re.MULTILINE)
    return dict(rows)


def test_every_setting_is_listed():
    read_if_needed = re.findall(r'environment\.\w+\(\s*"([A-Z_]+)"', SETTINGS)
    assert documented_settings().keys() == {*environment.names_read, *read_if_needed}


def test_each_number_has_the_default_that_is_listed():
    found = re.findall(r'number\(\s*"(\w+)",\s*(\d[\d_ *]*)[,)]', SETTINGS)
    defaults = {name: f"{math.prod(map(int, value.split('*'))):,}" for name, value in found}
    assert len(defaults) > 20
    assert {name: documented_settings()[name].strip() for name in defaults} == defaults


def test_every_command_is_listed_with_its_flags():
    rows = re.findall(r"^\| `(\w+)(.*?)` \|", page_text("commands"), re.MULTILINE)
    common = {"migrate": flags_of(migrate.Command())}
    assert {name: set(re.findall(r"--[\w-]+", usage)) for name, usage in rows} == {
        name: flags_of(load_command_class(app, name)) - common.get(name, flags_of(BaseCommand()))
        for name, app in get_commands().items()
        if app.startswith(("games.", "rouge_noir"))
    }


def flags_of(command):
    return set(re.findall(r"--[\w-]+", command.create_parser("rouge-noir", "").format_usage()))
