"""The long-lived parts that routes are handed."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from nardi.arena.engine import Engine
from nardi.arena.pool import EnginePool
from nardi.arena.room import Rooms
from nardi.arena.table import Tables
from nardi.store.database import Database
from nardi.store.matches import MatchStore
from nardi.web.limits import NewMatchLimit


class Services:
    def __init__(self, database: Database, engine: Engine) -> None:
        self.store = MatchStore(database)
        self.tables = Tables(self.store)
        self.pool = EnginePool(engine)
        self.rooms = Rooms(self.tables, self.pool)
        self.new_matches = NewMatchLimit()


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


Served = Annotated[Services, Depends(_services)]
