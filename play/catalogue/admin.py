"""Moderators find a room and close it."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from play import rooms
from play.models import Room
from play.web.moderating import ModeratorsList

_NAMES_SHOWN = 5


@admin.register(Room)
class RoomAdmin(ModeratorsList, admin.ModelAdmin[Room]):
    permission = "play.close_room"
    list_display = ("code", "mode", "kind", "players", "state", "created_at")
    list_filter = ("closed", "listed", "mode")
    list_display_links = None
    search_fields = ("members__user__username", "members__user__nickname")
    search_help_text = _("A code, a link, or a player’s name")
    ordering = ("-pk",)
    show_full_result_count = False
    fields = ("code", "mode", "listed", "closed", "created_at")
    actions = ("close",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).prefetch_related("members__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        """Pages show a code in two parts, so it may be typed with a space or a hyphen."""
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        typed = search_term.rpartition("/g/")[2].partition("/")[0]
        code = "".join(filter(str.isalnum, typed)).upper()
        return found | queryset.filter(code=code), may_repeat

    @admin.display(description=_("puzzle"))
    def kind(self, room: Room) -> str:
        return room.description

    @admin.display(description=_("players"))
    def players(self, room: Room) -> str:
        names = [member.name for member in room.members.all()]
        more = f" +{len(names) - _NAMES_SHOWN}" if names[_NAMES_SHOWN:] else ""
        return ", ".join(names[:_NAMES_SHOWN]) + more

    @admin.display(description=_("state"))
    def state(self, room: Room) -> str:
        return str(_("Closed") if room.closed else _("Listed") if room.listed else _("Unlisted"))

    @admin.action(description=_("Close selected rooms"), permissions=["view"])
    def close(self, request: HttpRequest, chosen: QuerySet[Room]) -> None:
        still_open = list(chosen.filter(closed=False))
        for room in still_open:
            rooms.close(room)
            self.log_change(request, room, "Closed.")
        done = ngettext("{count} room is closed.", "{count} rooms are closed.", len(still_open))
        self.message_user(request, done.format(count=len(still_open)), "success")
