"""To and from JSON, once for everybody: strict with input, tolerant with replies."""
