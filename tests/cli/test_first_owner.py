"""The owner's link that a start prints."""

import re

import pytest
from fastapi.testclient import TestClient

from nardi.cli.site.serve import serve
from nardi.web.app import create_app
from tests.web.fake_engine import FakeEngine


@pytest.fixture
def start(monkeypatch, capsys, tmp_path):
    """Start a site as far as its first lines, and return the secrets of the owner's links in them."""
    monkeypatch.setattr("nardi.web.server._serve", lambda *_: None)

    def printed(**flags):
        serve(port=0, data=str(tmp_path), no_browser=True, **flags)
        return re.findall(r"(\S+)/owner/(\w+)", capsys.readouterr().out)

    return printed


def test_a_site_for_oneself_prints_no_link(start):
    assert start() == []


def test_a_hosted_site_prints_a_link_until_it_has_an_owner(start, tmp_path):
    [(_, replaced)] = start(trust_proxy=["127.0.0.1"])
    [(site, secret)] = start(public_url="https://nardi.test")
    assert site == "https://nardi.test"
    app = create_app(tmp_path, FakeEngine(tmp_path), public_url=site)
    with TestClient(app, base_url=site) as client:
        client.post("/api/me/account", json={"name": "Nino", "password": "du-shesh"}).raise_for_status()
        assert [client.post(f"/api/owner-links/{each}").status_code for each in (replaced, secret)] == [
            404,
            204,
        ]
    assert start(public_url=site) == []
