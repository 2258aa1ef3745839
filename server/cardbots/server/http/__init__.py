"""The HTTP transport: Connect, gRPC-Web and the play page."""
