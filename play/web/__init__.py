"""What the features' pages share: guests, addresses, refusals, repeated posts and engine jobs."""
