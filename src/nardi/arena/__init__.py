"""The site's SQL and policy, in a folder for each feature. docs/architecture.md gives their order."""
