"""What every process runs on: settings, wiring, logs, metrics, rates and health."""
