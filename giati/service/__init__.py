"""The live translation service.

`app` has the HTTP routes and `live` the WebSocket; both answer through an `interpreter`. The
`guard` keeps callers within the `limits`. The browser's part is in `page`.
"""
