"""An organiser imports a roster, and a member on a phone claims their place and sees their rating move."""

from playwright.sync_api import expect

from tests.web.club import claimed, organiser, workbook

FIRST_NAMES = ["გიორგი", "ნინო", "ზურაბ", "თამარ", "Иван", "Ольга", "Işık"]
LAST_NAMES = ["ბერიძე", "კაპანაძე", "ლომიძე", "Петров", "Yılmaz", "Smith"]


def roster_file():
    names = [(first, last) for first in FIRST_NAMES for last in LAST_NAMES][:41]
    people = [[n, last, first, f"m{n}@club.ge", "Tbilisi"] for n, (first, last) in enumerate(names, 1)]
    rows = [["Our club, 2026"], [], ["No", "Surname", "First name", "E-mail", "Town"], *people]
    return {"name": "club.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(List=rows)}


def test_from_a_spreadsheet_to_a_rating(arrive, people):
    boss = organiser(people())
    desk, phone = arrive().be(boss).visit("/"), arrive("phone").visit("/")
    expect(phone.page.locator("[href='/club']")).to_have_count(0)
    for link in "Club", "Members", "Add members":
        desk.page.get_by_role("link", name=link, exact=True).click()
    desk.page.set_input_files("#file", roster_file())
    desk.sees("#add", "Add 41 members").sees("#names", "გიორგი ბერიძე")
    columns = desk.page.locator("#columns")
    expect(columns.get_by_label("E-mail")).to_be_disabled()
    columns.get_by_label("Town").check()
    desk.sees("#names", "გიორგი ბერიძე Tbilisi")
    columns.get_by_label("Town").uncheck()
    desk.page.click("#reverse")
    expect(desk.page.get_by_label("ბერიძე გიორგი", exact=True)).to_be_checked()
    desk.page.click("#add")
    desk.page.fill("#search", "isik yil")
    desk.sees("#count", "1 member").page.click("#roster a")
    desk.page.click("#make-link")
    desk.page.wait_for_selector("#linking[open]")
    link = desk.page.input_value("#link")

    phone.visit(link).sees("h1", "Are you Yılmaz Işık?").page.tap("#claim button")
    phone.page.tap("#report")
    phone.page.select_option("[name=opponent]", label="ბერიძე ნინო")
    phone.page.check("[value=won]")
    phone.page.fill("[name=length]", "9")
    phone.page.tap("#result .primary")
    phone.sees("#reports", "Waiting for ბერიძე ნინო")

    rival = claimed(boss, people(), *boss.post("/members", names=["ბერიძე ნინო"]))
    other = arrive("phone").be(rival).visit("/games").sees("#turns", "Confirm a result")
    other.page.tap("#turns a")
    other.page.tap("#reports .primary")
    other.sees("#my-ratings", "1470")
    phone.sees("#my-ratings", "1530")
    desk.sees("#ratings", "1530")
