from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete
from django.utils.translation import gettext_lazy as _


class PlayConfig(AppConfig):
    name = "play"
    verbose_name = _("Play")

    def ready(self) -> None:
        from play.ranking import updates as upkeep

        post_save.connect(upkeep.user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(upkeep.user_to_be_deleted, settings.AUTH_USER_MODEL)
