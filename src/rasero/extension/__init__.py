"""What a protocol or a family is made from. The built-in ones use it as a third party's does."""
