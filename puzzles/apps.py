from django.apps import AppConfig
from django.core import checks
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from puzzles.engine import i18n


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from puzzles.library.dailies import check_lineup

        i18n.install(translation)
        checks.register(check_lineup)
