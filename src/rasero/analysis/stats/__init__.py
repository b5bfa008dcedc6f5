"""Statistics on plain numbers. All intervals are 95%."""
