"""How do other tools reach Holdline? The API, webhooks out, MCP and Slack."""
