from django.urls import path

from play.sprint import views

urlpatterns = [path("sprint/", views.sprint, name="sprint")]
