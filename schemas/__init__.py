"""The shapes of requests and answers, and their translation to and from engine values."""
