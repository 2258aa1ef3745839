"""Starting, reloading and stopping a server of one process or of several."""
