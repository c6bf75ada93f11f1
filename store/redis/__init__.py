"""Redis: games in play, recent logs, due turns, queues and notifications."""
