"""What is derived from the streams, and can be deleted and rebuilt."""
