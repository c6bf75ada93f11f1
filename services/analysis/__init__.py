"""Bot requests, reviews and simulations."""
