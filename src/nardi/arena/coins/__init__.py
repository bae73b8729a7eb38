"""Play coins: the ledger, the escrow of a game, and the rooms."""
