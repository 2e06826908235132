import re
import subprocess

import pytest

from rouge_noir import stylesheets
from rouge_noir.packs import CannotPack, Module, Packs
from tests.support.programs import program

SOURCES = {
    "js/site/count.js": """/** A comment with export in it. */
console.log("count runs");
let count = 0;
export const next = () => ++count;
""",
    "js/site/unused.js": 'console.log("unused runs");\n',
    "js/table/table.js": """import { next as step } from "../site/count.js";
export { next } from "../site/count.js";
function twice() {
  return step() + step();
}
export { twice as both };
""",
    "js/site/later.js": """import * as counter from "./count.js";
export async function tell() {
  console.log(counter.next(), globalThis.words, import.meta.url.split("/").slice(-3).join("/"));
}
""",
    "js/pages/one.js": """import {
  both,
  next,
} from "../table/table.js";
console.log(both(), next());
await (await import("../site/later.js")).tell();
""",
    "js/pages/two.js": 'import { next } from "../site/count.js";\nconsole.log(next());\n',
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def test_a_module_runs_once_however_many_packs_hold_it(tmp_path):
    write(tmp_path, SOURCES | {"package.json": '{"type": "module"}'})
    packs = Packs(tmp_path, ["js/pages/one.js", "js/pages/two.js"])
    words = {"js/site/later.js": 'globalThis.words = "mots";'}
    made = {f"packs{name[2:]}": packs.source(name, "js-fr", words) for name in packs.names}
    page = 'await import("./packs/pages/one.js"); await import("./packs/pages/two.js");'
    write(tmp_path, made | {"page.js": page})

    node = program("node", install="Node.js 20 or later")
    said = subprocess.run([node, tmp_path / "page.js"], capture_output=True, text=True, check=True)

    assert said.stdout.splitlines() == ["count runs", "3 3", "4 mots js-fr/site/later.js", "5"]
    holders = {name for name, source in made.items() if "count runs" in source}
    assert holders == {"packs/shared.js", "packs/pages/two.js"}
    assert not any("comment" in source or "unused" in source for source in made.values())


@pytest.mark.parametrize(
    "source",
    ["export let a = 1;", "export default 1;", 'import a from "./a.js";', "import(`./${a}.js`);"],
)
def test_what_a_pack_cannot_hold_is_named(source):
    with pytest.raises(CannotPack, match=r"js/b\.js has `(im|ex)port"):
        Module("js/b.js", source)


def test_a_stylesheet_holds_its_imports_and_small_pictures(tmp_path):
    files = {
        "css/all.css": '/* Why. */\n@import url("board/board.css");\np { color: red }',
        "css/board/board.css": 'a { mask: url("../../dot.svg"), url("../../photo.jpg") }',
        "dot.svg": '<svg fill="#fff"/>',
    }
    write(tmp_path, files)

    assert stylesheets.joined(tmp_path / "css/all.css") == (
        'a { mask: url("data:image/svg+xml,<svg fill=%22%23fff%22/>"), url("../photo.jpg") }\n'
        "p { color: red }"
    )


def test_a_first_visit_names_few_files_and_debugging_gets_the_modules(client, db, settings):
    def files():
        return set(re.findall(r'"/static/\w+/([^"]+)"', client.get("/").text))

    # Two round trips on a browser's six connections. The touch icon is not fetched.
    assert len(files() - {"img/app/icon-192.png"}) <= 12
    settings.DEBUG = True
    assert "js/board/board.js" in files()


def test_a_remembered_file_is_the_same_in_each_encoding_and_still_answers_conditions(site):
    visitor = site.visitor()
    address = re.search(r"/static/\w+/packs/shared\.js", visitor.get("/play").text)[0]
    encodings = ["br", "gzip", "identity"] * 2
    answers = [visitor.get(address, headers={"Accept-Encoding": each}) for each in encodings]

    assert [each.headers.get("Content-Encoding", "identity") for each in answers] == encodings
    assert len({each.content for each in answers}) == 1
    known = {"Accept-Encoding": "br", "If-None-Match": answers[0].headers["ETag"]}
    assert visitor.get(address, headers=known).status_code == 304
    assert visitor.get(f"{address}x").status_code == 404
