"""Flags for the translation errors that a similarity score passes over, and the risk of a serious one."""
