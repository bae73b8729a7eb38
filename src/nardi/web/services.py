"""The long-lived parts that routes are handed."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from nardi.arena.engine import Engine
from nardi.arena.engine_pool import EnginePool
from nardi.arena.live.runner import Rooms
from nardi.arena.matches import fair_play as aid
from nardi.arena.matches import restores
from nardi.rules.position import Position
from nardi.store.database import Database
from nardi.web.feeds import Feeds
from nardi.web.limits import Limits
from nardi.web.transport import Transport, names_loopback


class Services:
    def __init__(
        self, database: Database, engine: Engine, transport: Transport, network_url: str | None
    ) -> None:
        self.database = database
        with database.writing() as connection:
            self.site_id = restores.open_site(connection, database.storage(connection))
        self.pool = EnginePool(engine)
        self.rooms = Rooms(database, self.pool)
        self.time = self.rooms.house.time
        self.limits = Limits()
        self.feeds = Feeds(database, self.limits)
        self.transport = transport
        self._network_url = network_url

    def shared_url(self, connection: HTTPConnection) -> str | None:
        """The site's address for another device, if there is any."""
        if self.transport.public_url:
            return self.transport.public_url
        url = connection.url
        if names_loopback(url.netloc) or url.hostname in ("0.0.0.0", "::"):
            return self._network_url
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}"

    def refuse_position_in_play(self, position: Position) -> None:
        """Blocks. Call it before the engine advises on any position that a person typed or set up."""
        with self.database.reading() as connection:
            aid.refuse_position_in_play(connection, position)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


ServicesDep = Annotated[Services, Depends(_services)]
