from django.contrib.auth.management.commands import createsuperuser

from skyscrapers_site.serving import database


class Command(createsuperuser.Command):
    def check_migrations(self) -> None:
        """This may be the first command that a new site runs, so it sets up a new database."""
        database.migrate(only_if_new=True)
        database.require_up_to_date()
