"""Private: a review of one seat's moves, judged by `hard` on what the seat could know."""
