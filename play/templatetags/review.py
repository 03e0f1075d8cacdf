"""`{% load review %}` gives `{% technique_costs user %}`, a section for a player's profile."""

from django import template
from django.template.context import Context

from play.models.users import User
from play.review import costs
from play.review.wording import length_text, member_name
from puzzles.models.labels import clock_text, rank_text

register = template.Library()
register.filter("clock_text", clock_text)
register.filter("rank_text", rank_text)
register.filter("length_text", length_text)
register.filter("member_name", member_name)


@register.inclusion_tag("review/technique_costs.html", takes_context=True)
def technique_costs(context: Context, player: User) -> dict[str, object]:
    request = context.get("request")
    own = request is not None and request.user.pk == player.pk
    totals = costs.costliest(player.pk, with_embargoed=own)
    return {"costs": totals, "own": own, "recent": costs.RECENT}
