"""Where games are kept, and the format that they are kept in."""
