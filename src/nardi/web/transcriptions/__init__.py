"""The routes and pages that transcribe a match from a score sheet or a video."""
