def test_a_started_site_is_ready(site):
    assert site.visitor().get("/healthz").json() == {"status": "ok"}


def test_an_unknown_socket_address_is_explained(site):
    socket = site.player().socket("/ws/v1/nothing")
    assert socket.close_code() == 4404
    assert socket.last["message"] == "There is no socket at this address."
