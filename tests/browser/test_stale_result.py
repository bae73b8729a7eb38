"""A director with two devices."""

from playwright.sync_api import expect


def test_a_result_entered_on_another_device_closes_the_form_for_that_match_alone(me, people):
    director = people().registered()
    made = director.post("/tournaments", title="Friday", game="long", lengths=[5], club_night=True)
    path = f"/tournaments/{made['id']}"
    director.post(f"{path}/entrants", names=["Nino", "Gio", "Zaza", "Olga"])
    edited, other, _ = director.post(f"{path}/start")["pairings"]
    me.be(director).visit(path).page.click(f"[data-result={edited['key']}]")
    director.http.put(f"{path}/results/{other['key']}", json={"winner": other["first"], "score": [5, 3]})
    me.sees("#field", "5:3")
    expect(me.page.locator("#result")).to_be_visible()
    director.http.put(f"{path}/results/{edited['key']}", json={"winner": edited["first"], "score": [5, 1]})
    expect(me.page.locator("#result")).to_be_hidden()
