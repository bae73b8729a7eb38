"""A device that has been signed out from another one."""

import pytest
from playwright.sync_api import expect

from tests.web.guest import PASSWORD


@pytest.mark.parametrize("socket_works", [True, False])
def test_the_page_says_so_and_makes_no_guest(me, people, socket_works):
    owner = people().registered()
    name = owner.me["name"]
    if not socket_works:
        me.page.route_web_socket("**/me/socket*", lambda _: None)
    me.be(owner).visit("/account").sees("h1", name)
    owner.http.put("/me/password", json={"old": PASSWORD, "new": "du-shesh"}).raise_for_status()
    if not socket_works:
        me.submit("#rename", name="Renamed")
    me.sees("#problem", "You have been signed out")
    expect(me.page.locator("#sign-in")).to_be_visible()
    expect(me.page.locator("#rename")).to_be_hidden()
    with me.other_device() as same_cookies:
        assert same_cookies.me is None
    me.errors = [error for error in me.errors if "404" not in error]
    me.submit("#sign-in", name=name, password="du-shesh").sees("h1", name)
