"""A file per theory or task. Each defines `theory`, and is found by being here."""
