"""Run the command that was typed, and turn its failure into a message and an exit status."""

import os
import sys

from cyclopts import CycloptsError, UnusedCliTokensError

from rasero.cli.app import app
from rasero.cli.output import tell
from rasero.core.errors import BadInput, RaseroError


def exit_status() -> int:
    if all(word.startswith("-") for word in sys.argv[1:2]):  # it is slow to load, and no command needs it
        app.register_install_completion_command()
    try:
        status = app(exit_on_error=False, print_error=False, result_action="return_value")
        sys.stdout.flush()
    except UnusedCliTokensError as error:
        extra = " ".join(error.unused_tokens or ())
        tell(f"Error: did not expect {extra}. Quote a name with spaces, and join names with commas. {_see_help()}")
        return 2
    except CycloptsError as error:
        tell(f"Error: {error} {_see_help()}")
        return 2
    except RaseroError as error:
        tell(f"Error: {error}")
        return 2 if isinstance(error, BadInput) else 1
    except KeyboardInterrupt:
        tell("Stopped. Every reply that arrived is stored; the same command goes on from here.")
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        tell(f"Error: {error.filename or 'cannot write'}: {error.strerror}. Check the disk and the permissions.")
        return 1
    return status or 0


def _see_help() -> str:
    """Points to the help of the command that was typed, as far as it exists."""
    commands, _, _ = app.parse_commands(sys.argv[1:])
    return f"See: {' '.join(['rasero', *commands])} --help"
