from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks

from skyscrapers_site.management.errors import explain_database_errors


def check_environment(**_: Any) -> list[checks.CheckMessage]:
    return [checks.Error(each, id="skyscrapers.E001") for each in settings.ENVIRONMENT_PROBLEMS]


class SiteConfig(AppConfig):
    name = "skyscrapers_site"

    def ready(self) -> None:
        checks.register(check_environment)
        explain_database_errors()
