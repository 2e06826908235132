import json
import struct
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from rouge_noir.offline import files_needed_by


def test_the_manifests_icons_have_the_sizes_that_it_claims(client):
    manifest = json.loads(client.get("/manifest.webmanifest").content)

    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = Path(finders.find(icon["src"].removeprefix(settings.STATIC_URL))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_the_worker_is_always_checked_and_names_its_release(client):
    response = client.get("/service-worker.js")

    assert response["Cache-Control"] == "no-cache"
    assert f'"cache": "{settings.RELEASE}-' in response.text


def test_the_files_kept_include_those_loaded_later_and_none_twice():
    named = ("dist-fr/pages/guest.js", "dist/css/board/board.css")
    files = files_needed_by(" ".join(map(static, named)))

    assert any(name.startswith("dist-fr/chunks/") for name in files)
    assert {"dist-fr/guest/statistics-dialog.js", "js/coach/winnable.json"} <= {*files}
    assert not {"dist-fr/pages/guide.js", "js/rules/deals.js", "css/board/cards.css"} & {*files}
    assert len(files) == len({*files})


def test_sources_are_kept_one_by_one():
    files = files_needed_by(f"{static('js/pages/guest.js')} {static('css/board/board.css')}")

    assert {"js/guest/statistics-dialog.js", "js/rules/deals.js", "css/board/cards.css"} <= {*files}
