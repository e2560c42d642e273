"""Pickles made with release 0.1.0 look for this class here."""

from cnrc_sts.fitting.regression import OutputLayer

__all__ = ["OutputLayer"]
