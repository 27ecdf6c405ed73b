"""What a probe, a call and a verdict are, and how JSON becomes them. Plain Python that every app may use."""
