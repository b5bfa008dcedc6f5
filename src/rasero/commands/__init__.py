"""A file for each command, named as the command. Each holds the public function of that name."""
