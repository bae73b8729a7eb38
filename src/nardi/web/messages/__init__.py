"""Every shape that crosses between the server and the browser. docs/server.md says which route takes which.

`common` has the parts, `lobby` what comes before and after a match, `table` what is said at one, and
`actions` what a person sends over its socket. `offers`, `people` and `tournaments` are the online arena's.
"""
