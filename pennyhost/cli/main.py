"""The `penny` command. Each subcommand is loaded only when it is used, so each starts quickly."""

import ast
from importlib import import_module
from pathlib import Path
from typing import Any

import click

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

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each command's docstring is read from its file, since loading them all takes a second."""
        outlines = [click.Command(name, help=_docstring(at)) for name, at in COMMANDS.items()]
        click.Group(commands=outlines).format_commands(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        from pennyhost.house.file import HouseError
        from pennyhost.ledger.transaction import LedgerError
        from pennyhost.settings.model import SettingsError

        try:
            return super().invoke(ctx)
        except (SettingsError, HouseError, LedgerError) as error:
            raise click.ClickException(str(error)) from None


def _docstring(place: str) -> str | None:
    module, _, name = place.partition(":")
    file = Path(__file__).parents[2].joinpath(*module.split(".")).with_suffix(".py")
    functions = (n for n in ast.parse(file.read_bytes()).body if isinstance(n, ast.FunctionDef))
    return ast.get_docstring(next(function for function in functions if function.name == name))


@click.group(cls=Commands)
@click.version_option(package_name="penny-host")
def penny() -> None:
    """Penny, an AI host for a restaurant's phone."""
