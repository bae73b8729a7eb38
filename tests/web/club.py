"""Organisers, members and spreadsheets for tests."""

import io
import secrets
import zipfile
from contextlib import closing
from xml.sax.saxutils import escape

from nardi.arena.accounts.roles import Role, set_role
from nardi.arena.admin.organisers import new_owner_path
from nardi.store.database import Database

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"


def organiser(guest, role=Role.MODERATOR):
    """Give a guest an account if they have none, and a role."""
    if not (guest.me or {}).get("account"):
        guest.registered()
    with closing(Database(guest._place)) as database, database.writing() as connection:
        set_role(connection, guest.me["id"], role)
    return guest


def new_members(organiser, count):
    """Return the ids of new members, whose names no other test has."""
    return organiser.post("/members", names=[f"Member {secrets.token_hex(4)}" for _ in range(count)])


def claimed(organiser, guest, member):
    guest.post(f"/claims/{organiser.post(f'/members/{member}/link')['secret']}")
    return guest


def result(winner, loser, **more):
    """Return the body that reports or enters a result."""
    body = {"game": "short", "length": 9, "winner": winner, "loser": loser}
    return body | {"key": secrets.token_hex(16)} | more


def workbook(**sheets):
    """Return an .xlsx file. Each sheet is a list of rows, or a dictionary of cells by their addresses."""
    packed = io.BytesIO()
    numbered = list(enumerate(sheets, 1))
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>' for n, name in numbered)
    links = [(f"s{n}", "worksheet", f"worksheets/sheet{n}.xml") for n, _ in numbered]
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", _relationships([("book", "officeDocument", "xl/workbook.xml")]))
        archive.writestr("xl/_rels/workbook.xml.rels", _relationships(links))
        book = f'<workbook {_MAIN} xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>'
        archive.writestr("xl/workbook.xml", book)
        for number, name in numbered:
            archive.writestr(f"xl/worksheets/sheet{number}.xml", _worksheet(sheets[name]))
    return packed.getvalue()


def _relationships(links):
    each = (f'<Relationship Id="{key}" Type="{_RELATION}/{kind}" Target="{to}"/>' for key, kind, to in links)
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(each)}</Relationships>'


def _worksheet(cells):
    if isinstance(cells, list):
        cells = {f"{chr(65 + x)}{y}": cell for y, row in enumerate(cells, 1) for x, cell in enumerate(row)}
    rows = "".join(
        f'<row><c r="{address}" t="inlineStr"><is><t>{escape(cell)}</t></is></c></row>'
        if isinstance(cell, str)
        else f'<row><c r="{address}"><v>{cell}</v></c></row>'
        for address, cell in cells.items()
    )
    return f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"


def owner_secret(place):
    with closing(Database(place)) as database, database.writing() as connection:
        return new_owner_path(connection).rpartition("/")[2]


def owner(guest):
    """Make a guest the site's one owner, by a link."""
    if not (guest.me or {}).get("account"):
        guest.registered()
    guest.post(f"/owner-links/{owner_secret(guest._place)}")
    return guest
