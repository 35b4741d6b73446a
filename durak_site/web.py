"""`python -m durak_site.web` is the `daphne` command, with the same arguments, on our reactor."""

from durak_site import reactor

if __name__ == "__main__":
    reactor.install()
    from daphne.cli import CommandLineInterface

    CommandLineInterface.entrypoint()
