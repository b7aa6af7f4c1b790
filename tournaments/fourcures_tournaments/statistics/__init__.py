"""From results to standings. Importing `inference` or `standings` loads SciPy."""
