import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("feature", ["light-dark(", ":popover-open"])
def test_a_browser_that_lacks_a_feature_is_told_that_it_is_too_old(me, feature):
    notice = me.visit("/learn/history").page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()
    sheet = me.page.request.get("/static/css/base.css").text().replace(feature, feature.replace("-", "-no-"))
    me.page.route("**/base.css", lambda route: route.fulfill(body=sheet, content_type="text/css"))
    # A reload would scroll to keep the content where it was.
    me.visit("/learn")
    expect(notice).to_be_in_viewport()
