"""A page of the bench that a curator has open, and may submit much later."""

from html.parser import HTMLParser


class OpenPage(HTMLParser):
    """Holds the values of the page's fields, as a browser would post them."""

    def __init__(self, client, row):
        super().__init__()
        self.client, self.fields = client, {}
        self.address = f"/admin/puzzles/{row._meta.model_name}/{row.pk}/change/"
        self._show(client.get(self.address))

    def submit(self, **typed):
        """Returns the text of the page that follows, which is then the open one."""
        return self._show(self.client.post(self.address, self.fields | typed, follow=True))

    def _show(self, response):
        self.fields, self._name, self._in_textarea = {}, None, False
        self.feed(response.text)
        return response.text

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self._in_textarea = tag == "textarea"
        if attributes.get("type") == "checkbox":
            if "checked" in attributes:
                self.fields[attributes["name"]] = "on"
        elif tag in ("input", "select", "textarea") and attributes.get("type") != "submit":
            self._name = attributes.get("name", "")
            self.fields[self._name] = attributes.get("value", "")
        elif tag == "option" and "selected" in attributes:
            self.fields[self._name] = attributes["value"]
        elif tag == "form" and attributes.get("id") == "editor":
            self.address = attributes.get("action", self.address)

    def handle_data(self, data):
        if self._in_textarea:
            self.fields[self._name] = data.removeprefix("\n").replace("\n", "\r\n")
        self._in_textarea = False

    def handle_endtag(self, tag):
        self._in_textarea = False
