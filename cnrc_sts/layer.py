"""Pickles made with release 0.1.0 look for this class here."""

from cnrc_sts.scoring.layer import Layer

__all__ = ["Layer"]
