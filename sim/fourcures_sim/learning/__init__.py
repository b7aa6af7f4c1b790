"""Games as arrays: observations, numbered actions, and their compiled stepping."""
