"""Sharp: a self-play network, and a search over the deals that fit what it has seen."""
