from django.urls import path

from play.learn import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/rules/<slug:variant>/", views.variant_lesson, name="variant-lesson"),
    path("learn/rules/<slug:variant>.json", views.sample, name="learn-sample"),
    path("learn/<slug:technique>/", views.lesson, name="lesson"),
    path("learn/<slug:technique>/example.json", views.example, name="lesson-example"),
    path("learn/<slug:technique>/practice/", views.practice, name="practice"),
    path("learn/<slug:technique>/practice/<int:number>.json", views.exercise, name="exercise"),
]
