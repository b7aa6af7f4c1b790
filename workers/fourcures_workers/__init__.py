"""RQ jobs and the sweeper. Internal: users import from `fourcures`."""
