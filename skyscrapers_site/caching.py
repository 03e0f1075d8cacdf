"""No answer is cached unless its view says so, since most depend on who asks and on embargoes."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin


class NeverCacheByDefault(MiddlewareMixin):
    def process_response(self, _: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response
