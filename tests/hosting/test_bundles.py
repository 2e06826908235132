import json
import re
import subprocess

import pytest

from tests.support.programs import ROOT, program

SOURCES = {
    "package.json": '{"type": "module"}',
    "templates/page.html": """{% module "js/pages/one.js" %}{% module "js/pages/two.js" %}
{% stylesheet "css/all.css" %}""",
    "static/js/site/count.js": """console.log("count runs");
let count = 0;
export const next = () => ++count;
""",
    "static/js/site/later.js": """import { next } from "./count.js";
console.log("later runs");
export const tell = () => console.log(next());
""",
    "static/js/pages/one.js": """import { next } from "../site/count.js";
console.log(next());
(await import("../site/later.js")).tell();
""",
    "static/js/pages/two.js": 'import { next } from "../site/count.js";\nconsole.log(next());\n',
    "static/css/all.css": '/* Why. */\n@import url("board/board.css");\np { color: red }',
    "static/css/board/board.css": 'a { background: url("../../dot.svg") }',
    "static/dot.svg": "<svg/>",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def node(*arguments):
    command = [program("node", install="Node.js 20 or later"), *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def build(root, *options):
    return node(ROOT / "tools/build.mjs", *options, root)


def output_of_both_pages(root, sources):
    page = 'for (const name of ["one", "two"]) await import(`./static/dist/pages/${name}.js`);'
    write(root, sources | {"page.js": page})
    built = build(root)
    assert built.returncode == 0, built.stderr
    return node(root / "page.js").stdout.splitlines()


def test_a_module_runs_once_and_not_before_it_is_asked_for(tmp_path):
    assert output_of_both_pages(tmp_path, SOURCES) == ["count runs", "1", "later runs", "2", "3"]


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ('export const a = "a/**/*.js", b = "*/";', ["a/**/*.js", "*/"]),
        ("export const a = 1, b = 2;", [1, 2]),
        ("export const a = `one\n// two\nthree`;\nexport const b = 0;", ["one\n// two\nthree", 0]),
    ],
)
def test_code_that_looks_like_something_else_survives(tmp_path, source, values):
    page = 'import { a, b } from "../site/odd.js";\nconsole.log(JSON.stringify([a, b]));'
    files = {"static/js/site/odd.js": source, "static/js/pages/two.js": page}

    assert json.loads(output_of_both_pages(tmp_path, SOURCES | files)[-1]) == values


def test_a_stylesheet_holds_its_imports_and_pictures(tmp_path):
    write(tmp_path, SOURCES)
    build(tmp_path)

    assert (tmp_path / "static/dist/css/all.css").read_text() == (
        "a{background:url(data:image/svg+xml,<svg/>)}p{color:red}\n"
    )


@pytest.mark.parametrize("changed", ["js/site/count.js", "css/board/board.css", "dist/spare.js"])
def test_the_check_fails_once_the_bundles_are_stale(tmp_path, changed):
    write(tmp_path, SOURCES)
    build(tmp_path)
    assert build(tmp_path, "--check").returncode == 0

    text = "b { top: 0 }" if changed.endswith("css") else "export const next = () => 7;"
    write(tmp_path, {f"static/{changed}": text})

    assert "out of date" in build(tmp_path, "--check").stderr


def test_a_page_without_cards_does_not_load_the_table(settings):
    static = settings.FRONTEND_DIR / "static"
    manifest = json.loads((static / "dist/manifest.json").read_text())

    def has_cards(page):
        return any("playing-card" in (static / name).read_text() for name in manifest[page])

    assert (has_cards("js/pages/app.js"), has_cards("js/pages/guest.js")) == (False, True)


NO_CACHE = "django.core.cache.backends.dummy.DummyCache"  # as the settings choose for debugging


def test_a_first_visit_names_few_files_and_debugging_gets_the_modules(client, db, settings):
    def files():
        return set(re.findall(r'"/static/\w+/([^"]+)"', client.get("/").text))

    # Two round trips on a browser's six connections. The touch icon is not fetched.
    assert len(files() - {"img/app/icon-192.png"}) <= 12
    settings.DEBUG = True
    settings.CACHES = {**settings.CACHES, "template_fragments": {"BACKEND": NO_CACHE}}
    assert {"js/pages/guest.js", "css/site/site.css"} <= files()
    assert not any(name.startswith("dist") for name in files())


def test_a_file_is_the_same_in_each_encoding_and_still_answers_conditions(site):
    visitor = site.visitor()
    address = re.search(r"/static/\w+/dist/pages/guest\.js", visitor.get("/play").text)[0]
    encodings = ["br", "gzip", "identity"] * 2
    answers = [visitor.get(address, headers={"Accept-Encoding": each}) for each in encodings]

    assert [each.headers.get("Content-Encoding", "identity") for each in answers] == encodings
    assert len({each.content for each in answers}) == 1
    known = {"Accept-Encoding": "br", "If-None-Match": answers[0].headers["ETag"]}
    assert visitor.get(address, headers=known).status_code == 304
    assert visitor.get(f"{address}x").status_code == 404
