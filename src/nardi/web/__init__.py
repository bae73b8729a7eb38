"""The HTTP server: the app and its guards, and a folder for each feature's routes, schemas and pages."""
