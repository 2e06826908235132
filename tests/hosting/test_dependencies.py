"""pyproject.toml names all that the site imports, at releases that work."""

import ast
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
OURS = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
DECLARED = {
    canonicalize_name(requirement.name): requirement
    for requirement in map(Requirement, PROJECT["project"]["dependencies"])
}


def imported_by(node):
    if isinstance(node, ast.Import):
        yield from (alias.name.split(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.module.split(".")[0]
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported_by(child)


def test_every_third_party_import_is_declared():
    providers = metadata.packages_distributions()
    files = [file for package in OURS for file in (ROOT / package).rglob("*.py")]
    modules = {module for file in files for module in imported_by(ast.parse(file.read_bytes()))}
    undeclared = {
        module
        for module in modules - {*OURS, *sys.stdlib_module_names}
        if DECLARED.keys().isdisjoint(map(canonicalize_name, providers.get(module, [module])))
    }
    assert "django" in modules
    assert not undeclared


def test_the_locked_releases_are_admitted():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    locked = [line.split()[0].split("==") for line in lines]
    assert DECLARED.keys() <= {name for name, _ in locked}
    assert not [(n, v) for n, v in locked if n in DECLARED and v not in DECLARED[n].specifier]


@pytest.mark.parametrize(
    ("name", "release"),
    [("twisted", "24.11.0"), ("daphne", "4.2.2"), ("openskill", "6.1.3"), ("openskill", "6.3.0")],
)
def test_a_release_that_breaks_the_site_or_could_change_ratings_is_not(name, release):
    assert release not in DECLARED[name].specifier
