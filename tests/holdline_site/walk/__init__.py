"""What test_every_route.py walks with: the rules, two furnished organisations and a careful visitor."""
