"""What was said, whatever the probes: words, yeses and noes, cues, speakers and exchanges."""
