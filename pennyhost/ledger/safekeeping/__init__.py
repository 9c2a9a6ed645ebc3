"""Backing up, restoring, copying and erasing."""
