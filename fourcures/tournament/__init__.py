"""What `fourcures tournament` does: its folder, its own workers, and what it shows."""
