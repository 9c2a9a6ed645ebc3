"""The `penny` command. Each subcommand is loaded only when it is used, so each starts quickly."""

from importlib import import_module
from typing import Any

import click

from house.file import HouseError
from house.settings import SettingsError
from ledger.transaction import LedgerError

COMMANDS = {
    "backup": "backoffice.backup:backup",
    "book": "backoffice.night:book",
    "call": "backoffice.call:call",
    "check": "backoffice.check:check",
    "connect": "backoffice.connect:connect",
    "copy-to": "backoffice.copy_to:copy_to",
    "demo": "backoffice.demo:demo",
    "doctor": "backoffice.doctor:doctor",
    "export": "backoffice.sheets:export",
    "forget": "backoffice.forget:forget",
    "import": "backoffice.sheets:import_",
    "init": "backoffice.init:init",
    "rehearse": "backoffice.rehearse:rehearse",
    "restore": "backoffice.backup:restore",
    "serve": "backoffice.serve:serve",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(module), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SettingsError, HouseError, LedgerError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="penny-host")
def penny() -> None:
    """Penny, an AI host for a restaurant's phone."""
