"""The queue in which curators accept or decline the puzzles that players offer."""

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Avg, Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _

from play.models import Offer
from play.setting import own_puzzles
from puzzles.admin.pages import page, route
from puzzles.admin.selection import set_status_and_report
from puzzles.models import Puzzle

PER_PAGE = 20


class AnswerForm(forms.Form):
    offer = forms.IntegerField()
    answer = forms.ChoiceField(choices=[(each, each) for each in ("publish", "draft", "decline")])
    reply = forms.CharField(max_length=Offer.MAX_REPLY, required=False)


@admin.register(Offer)
class OfferAdmin(admin.ModelAdmin[Offer]):
    def get_urls(self) -> list[URLPattern]:
        return [route("", queue, "play_offer_changelist", "change_puzzle")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("puzzles.change_puzzle")

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_module_permission(request)}


def queue(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _answer(request)
        return redirect(request.get_full_path())
    offers = own_puzzles.waiting().annotate(beauty=Avg("ratings__stars"), raters=Count("ratings"))
    listed = Paginator(offers.order_by("offered_at"), PER_PAGE).get_page(request.GET.get("page"))
    return page(request, "offers", _("Offers"), page=listed)


def _answer(request: HttpRequest) -> None:
    form = AnswerForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return
    pk, answer, reply = (form.cleaned_data[name] for name in ("offer", "answer", "reply"))
    try:
        if answer == "decline":
            own_puzzles.decline(pk, reply)
            messages.success(request, _("Declined."))
            return
        puzzle = own_puzzles.accept(pk, request.user.pk, reply)
    except own_puzzles.SettingError as error:
        messages.error(request, str(error))
        return
    messages.success(request, _("Accepted, as no. {number}.").format(number=puzzle.pk))
    if answer == "publish":
        set_status_and_report(request, Puzzle.objects.filter(pk=puzzle.pk), Puzzle.Status.PUBLISHED)
