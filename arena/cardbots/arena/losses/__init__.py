"""Where an agent loses: by its results, and by a review of its choices."""
