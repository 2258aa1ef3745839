"""The service's contract: the `.proto` files, and the modules generated from them."""
