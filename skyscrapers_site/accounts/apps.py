from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "skyscrapers_site.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from skyscrapers_site.accounts.clearing import note_sign_out
        from skyscrapers_site.accounts.guest_sessions import close_sockets

        # A signal also catches a sign-out that does not go through allauth, such as the admin's.
        user_logged_out.connect(close_sockets)
        user_logged_out.connect(note_sign_out)
