from skyscrapers_site.management.commands import run_schedule


class Command(run_schedule.Command):
    help = "Another name for `run_schedule`."
