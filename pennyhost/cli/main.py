"""The `penny` command. Each subcommand is loaded only when it is used, so each starts quickly."""

from importlib import import_module
from typing import Any

import click

from pennyhost.house.file import HouseError
from pennyhost.ledger.transaction import LedgerError
from pennyhost.settings.model import SettingsError

COMMANDS = {
    "backup": "pennyhost.cli.backup_restore:backup",
    "book": "pennyhost.cli.show_night:book",
    "call": "pennyhost.cli.call:call",
    "check": "pennyhost.cli.check:check",
    "connect": "pennyhost.cli.connect:connect",
    "copy-to": "pennyhost.cli.backup_restore:copy_to",
    "demo": "pennyhost.cli.demo:demo",
    "doctor": "pennyhost.cli.doctor.command:doctor",
    "export": "pennyhost.cli.import_export:export",
    "forget": "pennyhost.cli.forget:forget",
    "import": "pennyhost.cli.import_export:import_",
    "init": "pennyhost.cli.init:init",
    "rehearse": "pennyhost.cli.rehearse:rehearse",
    "restore": "pennyhost.cli.backup_restore:restore",
    "serve": "pennyhost.cli.serve:serve",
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
