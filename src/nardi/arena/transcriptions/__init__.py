"""Transcriptions: matches that were played on a real board, typed in move by move."""
