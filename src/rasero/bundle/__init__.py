"""The open-data bundle: the store as plain files, and everything that is rebuilt from them."""
