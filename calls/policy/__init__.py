"""Who may be rung, when, and on whose account. `eligibility` puts the rest together."""
