"""A small real model that runs on the CPU, with no server and no key."""
