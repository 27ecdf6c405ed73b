"""What the first release stored. `write.py` made it; nothing here is ever written again."""
