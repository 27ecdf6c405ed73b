"""Phone menus: `reading` finds them in a transcript, and `learning` proposes, renews and retires routes."""
