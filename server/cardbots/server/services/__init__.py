"""What each call does, from the bytes of its request to those of its reply."""
