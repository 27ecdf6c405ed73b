"""Plumbing with no models. Every app may import it, and it imports none."""
