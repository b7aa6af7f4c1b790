"""The decider: state, commands, events, and what a seat may know of them."""
