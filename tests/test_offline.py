import json
import struct

from django.conf import settings
from django.templatetags.static import static

from rouge_noir.offline import files_needed_by
from rouge_noir.release import FRONTEND


def test_the_manifests_icons_have_the_sizes_that_it_claims(client):
    manifest = json.loads(client.get("/manifest.webmanifest").content)

    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = (FRONTEND / "static" / icon["src"].removeprefix(settings.STATIC_URL)).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_the_worker_is_always_checked_and_names_its_release(client):
    response = client.get("/service-worker.js")

    assert response["Cache-Control"] == "no-cache"
    assert f'"cache": "{settings.RELEASE}-' in response.text


def test_the_files_kept_include_those_loaded_later_and_none_twice():
    files = files_needed_by(f"{static('packs/pages/guest.js')} {static('css/board/board.css')}")

    assert {"packs/shared.js", "packs/guest/statistics-dialog.js"} <= {*files}
    assert {"js/coach/winnable.json", "css/coach/records.css"} <= {*files}
    assert not {"packs/pages/guide.js", "js/rules/deals.js", "css/board/cards.css"} & {*files}


def test_unpacked_modules_are_kept_one_by_one():
    files = files_needed_by(static("js-fr/pages/guest.js"))

    assert {"js-fr/guest/statistics-dialog.js", "js-fr/rules/deals.js"} <= {*files}
