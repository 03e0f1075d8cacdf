from django.urls import path

from skyscrapers_site.branding import search_engines, views

urlpatterns = [
    path("about/<slug:slug>/", views.page, name="site-page"),
    path("look/<slug:look>/accent.css", views.styles, name="site-styles"),
    path("look/<slug:look>/<slug:name>.png", views.icon, name="site-icon"),
    path("robots.txt", search_engines.robots),
    path("sitemap.xml", search_engines.sitemap, name="sitemap"),
]
