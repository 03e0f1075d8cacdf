"""Registers this app's pages in the admin."""

import play.catalogue.admin
import play.ranking.admin
import play.setting.admin  # noqa: F401
