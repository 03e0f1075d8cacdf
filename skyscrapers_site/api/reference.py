"""The OpenAPI document as a page. It needs no script, so it suits the CSP and screen readers."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from play.ranking import people
from puzzles.library import dailies

Json = dict[str, Any]


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema()
        shapes = document["components"]["schemas"]
        examples = _examples(request)
        sections = defaultdict(list)
        for path, methods in document["paths"].items():
            operation = methods["get"]
            parameters = operation["parameters"]
            known = all(each["name"] in examples for each in parameters if each["in"] == "path")
            answer = operation["responses"][200]["content"]["application/json"]["schema"]
            sections[operation["tags"][0]].append(
                operation
                | {
                    "path": path,
                    "example": path.format_map(examples) if known else None,
                    "fields": [_field(each["name"], each["schema"], shapes) for each in parameters],
                    "answer": _name(answer),
                }
            )
        objects = [
            shape | {"fields": [_field(k, v, shapes) for k, v in shape["properties"].items()]}
            for _, shape in sorted(shapes.items())
            if "properties" in shape and not shape["title"].endswith(("Query", "ById"))
        ]
        context = {"info": document["info"], "sections": dict(sections), "objects": objects}
        return render(request, "api/reference.html", context)


def _examples(request: HttpRequest) -> Json:
    slot = dailies.lineup()[0]
    examples = {
        "day": dailies.today(),
        "slot": slot.name,
        **slot.kind_on(dailies.today())._asdict(),
    }
    if request.user.is_authenticated and people.is_public(request.user):
        examples["name"] = request.user.username
    return examples


def _field(name: str, schema: Json, shapes: Json) -> Json:
    """One row of a table of fields. `shape` names the schema that its type links to, if any."""
    kind, shape = _type(schema, shapes)
    return {"name": name, "type": kind, "shape": shape, "description": schema.get("description")}


def _type(schema: Json, shapes: Json) -> tuple[str, str | None]:
    if options := schema.get("anyOf") or schema.get("allOf"):
        kinds = [_type(option, shapes) for option in options]
        return " | ".join(kind for kind, _ in kinds), kinds[0][1]
    if "$ref" in schema:
        name = _name(schema)
        return _type(shapes[name], shapes) if "enum" in shapes[name] else (name, name)
    if "enum" in schema:
        return " | ".join(schema["enum"]), None
    if "items" in schema:
        kind, shape = _type(schema["items"], shapes)
        return f"{kind}[]", shape
    if "maximum" in schema and "default" in schema:
        return f"{schema['minimum']}…{schema['maximum']} = {schema['default']}", None
    return str(schema.get("format", schema["type"])), None


def _name(reference: Json) -> str:
    return str(reference["$ref"].rpartition("/")[2])
