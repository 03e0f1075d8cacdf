from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class BrandingConfig(AppConfig):
    name = "skyscrapers_site.branding"
    verbose_name = _("Your site")

    def ready(self) -> None:
        from skyscrapers_site.branding import loading, models

        post_save.connect(loading.settings_saved, models.SiteSettings)
        post_save.connect(loading.page_changed, models.Page)
        post_delete.connect(loading.page_changed, models.Page)
