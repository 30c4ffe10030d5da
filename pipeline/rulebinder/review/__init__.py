"""The review page: its server, routes, views and static files, over the public API."""
