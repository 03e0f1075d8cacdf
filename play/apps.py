from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, post_save, pre_delete
from django.utils.translation import gettext_lazy as _


class PlayConfig(AppConfig):
    name = "play"
    verbose_name = _("Play")

    def ready(self) -> None:
        from play import attempts
        from play.catalogue import usage
        from play.challenges.context import ChallengeContext
        from play.classroom.tasks import queue_tallies
        from play.dailies.context import DailyContext
        from play.ranking import ratings, updates
        from play.review import tasks
        from play.rooms import actions, results
        from play.sets import picking, scoring
        from play.sets.context import SetContext
        from play.setting.context import OwnPuzzleContext
        from puzzles.models import playing

        playing.install(usage)
        attempts.install(DailyContext, SetContext, ChallengeContext, OwnPuzzleContext)
        results.game_ended.connect(ratings.enter_race)
        results.game_ended.connect(tasks.queue_costs)
        results.game_ended.connect(queue_tallies)
        results.game_ended.connect(scoring.game_changed)
        updates.solve_rejudged.connect(scoring.game_changed)
        post_delete.connect(picking.place_deleted, "play.SetPuzzle")
        post_delete.connect(ChallengeContext.forget_attempts, "play.Challenge")
        post_delete.connect(OwnPuzzleContext.forget_attempts, "play.OwnPuzzle")
        post_save.connect(updates.user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(updates.user_to_be_deleted, settings.AUTH_USER_MODEL)
        post_save.connect(actions.user_changed, settings.AUTH_USER_MODEL)
        pre_delete.connect(actions.user_changed, settings.AUTH_USER_MODEL)
