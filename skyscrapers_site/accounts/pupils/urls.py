from django.urls import include, path

from skyscrapers_site.accounts.pupils import views

_group = [
    path("data/", views.download_group, name="group-export"),
    path("delete/", views.delete, name="group-delete"),
    path("members/<int:number>/data/", views.download_pupil, name="pupil-export"),
    path("members/<int:number>/delete/", views.delete_pupil, name="pupil-delete"),
]

urlpatterns = [path("groups/<slug:code>/", include(_group))]
