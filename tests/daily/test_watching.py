"""A watcher is sent their own row and page, and asks for nothing."""

from games.accounts.models import AccountKind, User
from tests.support.dailies import hold_challenge, post_result


def until(socket, total):
    while socket.receive()["total"] != total:
        pass
    return socket.last


def test_each_watcher_is_sent_what_the_route_would_tell_them(new_site):
    site = new_site()
    ann, bob, guest, late = (site.person(name) for name in ("ann", "bob", "guest", "late"))
    with site.database():
        today = hold_challenge()
        User.objects.filter(pk=guest.user.pk).update(kind=AccountKind.GUEST)
        for number in range(25):
            post_result(today, User.objects.create_user(f"player{number}"), 0)
        for person, cards in ((ann, 1), (guest, 1)):
            post_result(today, person.user, cards)
    watchers = [(ann, 0), (ann, 25), (bob, 0), (guest, 0), (site.visitor(), 0)]
    path = f"/ws/v1/leaderboards/{today.key}?players=people"
    sockets = [who.socket(f"{path}&me=1&offset={offset}") for who, offset in watchers]
    as_before = ann.socket(path)

    def check(total):
        for (who, offset), socket in zip(watchers, sockets, strict=True):
            query = {"players": "people", "limit": 25, "offset": offset}
            asked = who.get("/api/v1/daily/leaderboard", params=query).json()
            assert until(socket, total) == {"type": "leaderboard", "clubs": [], **asked}
        assert "me" not in until(as_before, total)

    check(26)
    table = late.game_socket(late.post("/api/v1/daily/attempt").json()["id"])
    table.act("resign")
    check(27)
    own = [(each.last["me"] or {}).get("player") for each in sockets]
    assert own == ["ann", "ann", None, None, None]
    assert sockets[3].last["would_place"]["of"] == 28
    assert late.socket(f"{path}&me=1").receive()["me"]["player"] == "late"

    refused = ann.socket(f"{path}&offset=7")
    assert (refused.close_code(), refused.last["message"]) == (
        4404,
        "An offset is a multiple of 25.",
    )
