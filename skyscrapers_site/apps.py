from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks

from skyscrapers_site.languages import catalogues
from skyscrapers_site.management.errors import explain_database_errors


def check_environment(**_: Any) -> list[checks.CheckMessage]:
    return [checks.Error(each, id="skyscrapers.E001") for each in settings.ENVIRONMENT_PROBLEMS]


def check_proxy(**_: Any) -> list[checks.CheckMessage]:
    if settings.TRUSTED_PROXIES or not settings.SITE_URL.startswith("https:"):
        return []
    message = (
        "SKYSCRAPERS_URL is https, which takes a proxy, but none is trusted, so no page will load. "
        "Set SKYSCRAPERS_TRUSTED_PROXIES to its address, such as 127.0.0.1."
    )
    return [checks.Error(message, id="skyscrapers.E002")]


def check_translations(**_: Any) -> list[checks.CheckMessage]:
    faults = (fault for folder in settings.LOCALE_PATHS for fault in catalogues.faults_in(folder))
    return [checks.Warning(f"{each} It is not used.", id="skyscrapers.W001") for each in faults]


class SiteConfig(AppConfig):
    name = "skyscrapers_site"

    def ready(self) -> None:
        checks.register(check_environment, "skyscrapers")
        checks.register(check_proxy, "skyscrapers", deploy=True)
        checks.register(check_translations)
        explain_database_errors()
