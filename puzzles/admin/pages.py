"""What the bench's own pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header


class Form(forms.Form):
    template_name = "curating/fields.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


def route(address: str, view: Callable[..., HttpResponse], name: str, needs: str) -> URLPattern:
    """A page for those with the permission `puzzles.<needs>`."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.has_perm(f"puzzles.{needs}"):
            raise PermissionDenied
        return view(request, **kwargs)

    return path(address, admin.site.admin_view(guarded), name=name)


def page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title} | context
    return render(request, f"curating/{template}.html", context)


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
