"""The Lab challenge."""
