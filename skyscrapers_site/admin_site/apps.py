from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import post_migrate


class AdminSiteConfig(AdminConfig):
    default_site = "skyscrapers_site.admin_site.site.AdminSite"

    def ready(self) -> None:
        from skyscrapers_site.admin_site.groups import make_groups

        super().ready()
        post_migrate.connect(make_groups, sender=self)
