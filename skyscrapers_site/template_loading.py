"""Templates whose constant parts are worked out once, and not for every page.

A page has up to 200 of `{% translate "…" %}`, `{% url "…" %}` and `{% static "…" %}`.
"""

from collections.abc import Callable, Hashable
from typing import Any

from django.template import Context, Node, Template
from django.template.base import FilterExpression, Variable
from django.template.defaulttags import URLNode
from django.template.loaders import cached
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.urls import get_script_prefix
from django.utils.translation import get_language


def fragment_key(key: str, _prefix: str, _version: int) -> str:
    """So a `{% cache %}` lists only its own variables, and not the language or the site's path."""
    return f"{get_language()}:{get_script_prefix()}:{key}"


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        if not hasattr(template, "has_constants"):
            for node in template.nodelist.get_nodes_by_type(Node):
                if depends_on := _all_that_changes(node):
                    _remember(node, depends_on)
            vars(template)["has_constants"] = True
        return template


def _all_that_changes(node: Any) -> Callable[[], Hashable] | None:
    """For a tag that reads and sets no variable, what gives the one thing that it depends on."""
    if isinstance(node, TranslateNode) and not (node.asvar or node.message_context):
        return get_language if _is_literal(node.filter_expression) else None
    if isinstance(node, URLNode) and not (node.asvar or node.args or node.kwargs):
        return get_script_prefix if _is_literal(node.view_name) else None
    if isinstance(node, StaticNode) and not node.varname:
        return get_language if _is_literal(node.path) else None  # each has its own scripts
    return None


def _is_literal(expression: FilterExpression) -> bool:
    value = expression.var
    return not expression.filters and not (isinstance(value, Variable) and value.lookups)


def _remember(node: Any, depends_on: Callable[[], Hashable]) -> None:
    render, texts = node.render_annotated, dict[Hashable, str]()

    def remembered(context: Context) -> str:
        key = (depends_on(), context.autoescape)
        if key not in texts:
            texts[key] = render(context)
        return texts[key]

    node.render_annotated = remembered
