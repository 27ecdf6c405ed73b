"""The HTTP API: thin doors onto the services that the dashboard uses. See docs/api.md."""
