"""The contract's schemas. Those for input validate it; those for replies only describe them."""
