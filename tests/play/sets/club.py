"""A group whose owner and members use the pages of sets, on a clock that the test turns."""

from play import rooms
from play.models import Group, PuzzleSet, Room
from play.models.users import User
from play.rooms.store import Request, Store
from play.sets import closing, filling, weekly
from tests import samples

KIND = {"variant": "skyscrapers", "size": 4, "level": "easy"}
CONTEST = {"title": "Friday", "kind": "contest", "zone": "UTC", "clock": "puzzle", "minutes": 10}
HOMEWORK = {"title": "Week 1", "kind": "homework", "zone": "UTC", "clock": "none"}


def run_worker(now):
    """What the server does as time passes: its poller, and then its schedule."""
    for room in Room.objects.filter(due_at__lte=now):
        Store().commit([Request(room.pk)])
    closing.close_due()
    weekly.repeat_weekly()
    filling.fill_waiting()


class Club:
    def __init__(self, player, time):
        self._player, self.time = player, time
        self.group = Group.objects.create(name="Club")
        self.owner = self.member("Olga", is_owner=True)

    def account(self, name):
        browser = self._player()
        browser.force_login(User.objects.create_user(name))
        return browser

    def member(self, name, **fields):
        browser = self.account(name)
        self.group.memberships.create(user=browser.user, **fields)
        return browser

    def ask(self, fields):
        return self.owner.post(f"/groups/{self.group.code}/sets/new/", fields)

    def draft(self, fields=CONTEST, **more):
        response = self.ask(fields | more)
        assert response.status_code == 302, response.context["form"].errors
        return PuzzleSet.objects.latest("pk")

    def generate(self, to, points=10, count=1):
        for _ in range(count):
            samples.stored(samples.fresh())
        fields = KIND | {"count": count, "points": points}
        assert self.owner.post(f"/sets/{to.code}/puzzles/", fields).status_code == 302

    def publish(self, draft):
        assert self.owner.post(f"/sets/{draft.code}/publish/").url == draft.get_absolute_url()
        draft.refresh_from_db()
        return draft

    def set(self, fields=CONTEST, points=(10, 20), **more):
        draft = self.draft(fields, **more)
        for each in points:
            self.generate(draft, each)
        return self.publish(draft)

    def press_start(self, who, of, number, **fields):
        return who.post(f"/sets/{of.code}/{of.puzzles.all()[number - 1].pk}/start/", fields)

    def start(self, who, of, number):
        response = self.press_start(who, of, number)
        assert response.status_code == 302, response.text
        room = Room.objects.get(code=response.url.split("/")[2])
        rooms.start_clock(room)  # as the page's socket would
        return room

    def solve(self, who, of, number, seconds):
        """It takes exactly that long."""
        room = self.start(who, of, number)
        self.time.skip(seconds=seconds)
        return who.solve(room, seconds=0)

    def skip(self, **span):
        self.time.skip(**span)
        run_worker(self.time.now)

    def close(self, of):
        self.skip(seconds=(of.closes_at - self.time.now).total_seconds())
        of.refresh_from_db()
        assert of.closed_at

    def table(self, of, who=None, page=1):
        rows = (who or self.owner).get(f"/sets/{of.code}/results/?page={page}").context["rows"]
        return [(row.place, row.person.name, row.entry and row.entry.points) for row in rows]
