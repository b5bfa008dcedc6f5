"""Problems of running a city, whose answers come with a proof that code can check. Each is a folder."""
