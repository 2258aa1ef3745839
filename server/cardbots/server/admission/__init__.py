"""Which calls are taken on under load, which wait, and which are refused."""
