from django.urls import path

from games.reminders import views

urlpatterns = [
    path("reminder", views.reminder_page, name="reminder"),
    path("reminder/replace", views.replace, name="reminder-replace"),
    path("reminder/stop", views.stop, name="reminder-stop"),
    path("reminder/<str:key>.ics", views.calendar, name="reminder-calendar"),
]
