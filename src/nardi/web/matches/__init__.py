"""Making a match at one device, listing matches, and their histories, dice proofs and files."""
