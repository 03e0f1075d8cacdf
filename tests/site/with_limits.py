"""`python with_limits.py NAME=NUMBER,… serve …`: the command, with other serving limits."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])

    from skyscrapers_site import cli
    from skyscrapers_site.serving import limits

    for name, number in (pair.split("=") for pair in sys.argv.pop(1).split(",")):
        setattr(limits, name, type(getattr(limits, name))(number))
    cli.main()
