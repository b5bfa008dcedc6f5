"""Hide the names of models and makers, and find what still looks like one."""

from rasero.coding.masking.mask import Mask, product_names

__all__ = ["Mask", "product_names"]
