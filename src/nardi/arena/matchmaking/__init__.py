"""How two people come to one table: offers, invitations, quick pairing and rematches."""
