from django.apps import AppConfig
from django.core import checks

from skyscrapers_site.checks import check_environment
from skyscrapers_site.management.errors import explain_database_errors


class SiteConfig(AppConfig):
    name = "skyscrapers_site"

    def ready(self) -> None:
        checks.register(check_environment)
        explain_database_errors()
