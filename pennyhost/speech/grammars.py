"""Finds a language's words. Its folder has the same modules and names as English's."""

from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def words_of(language: str, module: str) -> ModuleType:
    return import_module(f"pennyhost.speech.{language}.{module}")
