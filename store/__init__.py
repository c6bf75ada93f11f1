"""Redis: game logs, due turns, queues and notifications."""
