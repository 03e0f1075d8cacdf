from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete
from django.utils.translation import gettext_lazy as _


class PlayConfig(AppConfig):
    name = "play"
    verbose_name = _("Play")

    def ready(self) -> None:
        from play import attempts
        from play.catalogue import usage
        from play.dailies.context import DailyContext
        from play.ranking import ratings, updates
        from play.review import tasks
        from play.rooms import actions, results
        from puzzles.models import playing

        playing.install(usage)
        attempts.install(DailyContext)
        results.game_ended.connect(ratings.enter_race)
        results.game_ended.connect(tasks.queue_costs)
        post_save.connect(updates.user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(updates.user_to_be_deleted, settings.AUTH_USER_MODEL)
        post_save.connect(actions.user_changed, settings.AUTH_USER_MODEL)
        pre_delete.connect(actions.user_changed, settings.AUTH_USER_MODEL)
