import pytest

from games.core.http.addresses import address_behind_proxies, origin_is_ours


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "203.0.113.9", "192.0.2.1"),
        (1, "192.0.2.1", "198.51.100.7, 203.0.113.9", "203.0.113.9"),
        (2, "192.0.2.1", "anything, 198.51.100.7,203.0.113.9", "198.51.100.7"),
        (1, "192.0.2.1", "", "192.0.2.1"),
        (1, "192.0.2.1", "not an address", "192.0.2.1"),
        (0, "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_only_trusted_proxies_say_who_the_client_is(settings, proxies, peer, forwarded, address):
    settings.TRUSTED_PROXIES = proxies
    assert address_behind_proxies(peer, forwarded) == address


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://example.org", True),
        ("http://example.org", False),
        ("https://example.org:1", False),
    ],
)
def test_an_https_site_takes_sockets_from_its_own_origin_only(settings, origin, allowed):
    settings.HTTPS, settings.CSRF_TRUSTED_ORIGINS = True, ["https://example.org"]
    assert origin_is_ours({"origin": origin, "host": "example.org"}) is allowed
