"""Packs: a module and all that it imports in one file, so that a page needs few requests.

The server makes them from the sources as it starts. In a pack each module is a function that runs
when it is first imported. A page has one table of those functions, so a module that two packs hold
still runs once. That is sound because imports have no cycles and no export is reassigned.
"""

import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from django.conf import settings

from rouge_noir.release import FRONTEND

# Every table has this module, so it and its imports are a pack that a browser fetches once.
_TABLE = "js/table/table.js"
_SHARED = "js/shared.js"

_COMMENT = re.compile(r"/\*\*.*?\*/\n?|^ *//[^\n]*\n", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^(import|export)\s(?:([^;"=(]*?)\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)
_LATER = re.compile(r'\bimport\(\s*"(\.[^"]+)"\s*\)')
_DECLARED = re.compile(r"^export ((?:async )?function\*?|class|const) ([\w$]+)", re.MULTILINE)
_LISTED = re.compile(r"^export \{([^}]*)\};", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\s.*|\bimport\((?!\s*\"\.).*", re.MULTILINE)
_ENTRY = re.compile(r'\{% module "([^"]+)"')
_TABLE_OF_MODULES = """const $modules = (globalThis.$modules ??= {});
const $use = (name) => ($modules[name].exports ??= $modules[name]());
"""


class CannotPack(ValueError):
    pass


class Module:
    """Its source as a function's body."""

    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.imports: list[str] = []
        self.exports: dict[str, str] = {}
        body = _IMPORT.sub(self._import, _COMMENT.sub("", source))
        self.body = _LISTED.sub(self._export_listed, _DECLARED.sub(self._export, body))
        self.later = [self.resolve(path) for path in _LATER.findall(self.body)]
        if unknown := _LEFT_OVER.search(self.body):
            raise CannotPack(
                f"{name} has `{unknown[0]}`. Use named imports and exports of functions, classes "
                "and constants, and give import() a quoted, relative path."
            )

    def resolve(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.name), path))

    def _import(self, found: re.Match[str]) -> str:
        keyword, names, other = found[1], found[2], self.resolve(found[3])
        self.imports.append(other)
        used = f'$use("{other}")'
        if names is None:
            return f"{used};"
        if keyword == "import" and names.startswith("* as "):
            return f"const {names.removeprefix('* as ')} = {used};"
        if not names.startswith("{"):
            return found[0]
        pairs = _pairs(names.strip("{}"))
        if keyword == "export":
            self.exports |= {new: f"{used}.{old}" for old, new in pairs}
            return f"{used};"
        return f"const {_object(pairs)} = {used};"

    def _export(self, found: re.Match[str]) -> str:
        self.exports[found[2]] = found[2]
        return f"{found[1]} {found[2]}"

    def _export_listed(self, found: re.Match[str]) -> str:
        self.exports |= {new: old for old, new in _pairs(found[1])}
        return ""


def _pairs(names: str) -> list[tuple[str, str]]:
    """`a, b as c` gives (a, a) and (b, c)."""
    return [(words[0], words[-1]) for each in names.split(",") if (words := each.split())]


def _object(pairs: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(a if a == b else f"{a}: {b}" for a, b in pairs) + "}"


class Packs:
    """A pack has the name of its module: one of `entries`, or one that is imported later."""

    def __init__(self, root: Path, entries: Iterable[str]) -> None:
        self._root = root
        self.modules: dict[str, Module] = {}
        self._entries = set(entries)
        self._graphs: dict[str, list[str]] = {}
        self._loaded_before: dict[str, set[str]] = {}
        names = sorted(self._entries)
        for name in names:
            self._graphs[name] = graph = self.graph(name)
            for later in (later for each in graph for later in self.module(each).later):
                self._loaded_before.setdefault(later, set(graph)).intersection_update(graph)
                if later not in names:
                    names.append(later)
        if any(self.needs(name) for name in names):
            self._graphs[_SHARED] = self.graph(_TABLE)

    @property
    def names(self) -> list[str]:
        return list(self._graphs)

    def module(self, name: str) -> Module:
        if name not in self.modules:
            self.modules[name] = Module(name, (self._root / name).read_text(encoding="utf-8"))
        return self.modules[name]

    def graph(self, entry: str) -> list[str]:
        """`entry`, then every module that it imports, directly or not; `import()` is left out."""
        found = [entry]
        for name in found:
            imports = dict.fromkeys(self.module(name).imports)
            found += [each for each in imports if each not in found]
        return found

    def needs(self, name: str) -> list[str]:
        """The packs that it imports."""
        return [_SHARED] if name != _SHARED and _TABLE in self._missing(name) else []

    def members(self, name: str) -> list[Module]:
        shared = {each for other in self.needs(name) for each in self._graphs[other]}
        return [self.module(each) for each in self._missing(name) if each not in shared]

    def _missing(self, name: str) -> list[str]:
        """Without what every pack that imports this one later has loaded already."""
        loaded = () if name in self._entries else self._loaded_before.get(name, ())
        return [each for each in self._graphs[name] if each not in loaded]

    def source(self, name: str, folder: str, translations: Mapping[str, str]) -> str:
        """`folder` holds the language's modules. `translations` is what each starts with."""
        parts = [f'import "{_path_from(name, other)}";\n' for other in self.needs(name)]
        parts.append(_TABLE_OF_MODULES)
        ending = ""
        if name != _SHARED:
            ending = f'export const {{{", ".join(self.module(name).exports)}}} = $use("{name}");\n'
        for module in self.members(name):
            body = translations.get(module.name, "") + _placed(module, name, folder)
            if module.name == name and name.startswith("js/pages/") and not module.exports:
                ending = body  # nothing imports a page, and at the top level it may `await`
            else:
                function = f"() => {{\n{body}return {_object(module.exports.items())};}}"
                parts.append(f'$modules["{module.name}"] ??= {function};\n')
        return "".join(parts) + ending


def _placed(module: Module, pack: str, folder: str) -> str:
    """Its body, with addresses that are right from inside `pack`."""
    own = json.dumps("../" * pack.count("/") + folder + module.name.removeprefix("js"))
    body = module.body.replace("import.meta.url", f"new URL({own}, import.meta.url).href")
    return _LATER.sub(lambda path: f'import("{_path_from(pack, module.resolve(path[1]))}")', body)


def _path_from(pack: str, other: str) -> str:
    return f"./{posixpath.relpath(other, posixpath.dirname(pack))}"


def pack_file(name: str, language: str) -> str:
    """The pack of js/a.js is the static file packs/a.js, or packs-fr/a.js in French."""
    folder = "packs" if language == settings.LANGUAGE_CODE else f"packs-{language}"
    return folder + name.removeprefix("js")


def packed_module(file: str) -> tuple[str, str] | None:
    """The name and the language that `pack_file` was given. None for any other file."""
    found = re.fullmatch(r"packs(?:-([\w-]+))?(/.+)", file)
    return (f"js{found[2]}", found[1] or settings.LANGUAGE_CODE) if found else None


@cache
def site_packs() -> Packs:
    templates = (FRONTEND / "templates").rglob("*.html")
    entries = {name for path in templates for name in _ENTRY.findall(path.read_text("utf-8"))}
    return Packs(FRONTEND / "static", entries)
