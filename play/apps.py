from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete
from django.utils.translation import gettext_lazy as _


class PlayConfig(AppConfig):
    name = "play"
    verbose_name = _("Play")

    def ready(self) -> None:
        from play import rooms
        from play.ranking import updates

        post_save.connect(updates.user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(updates.user_to_be_deleted, settings.AUTH_USER_MODEL)
        post_save.connect(rooms.user_changed, settings.AUTH_USER_MODEL)
        pre_delete.connect(rooms.user_changed, settings.AUTH_USER_MODEL)
