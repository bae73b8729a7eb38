"""The server: routes, sockets, pages and the board."""
