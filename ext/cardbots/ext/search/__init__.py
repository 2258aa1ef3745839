"""The searches, written once against the contract that each game fulfils."""
