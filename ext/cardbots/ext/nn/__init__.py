"""Network inference, in a form for each kind of processor."""
