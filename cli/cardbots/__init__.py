"""AI opponents for Romanian Whist and Whot. See `cardbots.rules`, `.agents` and `.client`."""
