"""Offers, invitations, quick pairing and rematches."""
