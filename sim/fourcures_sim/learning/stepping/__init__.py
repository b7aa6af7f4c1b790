"""The compiled model, stepped by action numbers through every decision that the engine has."""
