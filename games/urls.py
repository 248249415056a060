from django.urls import include, path

from games.views import assignments, home, paper, play, replay

app_name = "games"

about_a_game = [
    path("board", play.board, name="board"),
    path("move", play.move, name="move"),
    path("replay", replay.page, name="replay"),
    path("start", home.start_room, name="start_room"),
    path("again", home.again, name="again"),
    path("leave", home.leave, name="leave"),
]

about_an_assignment = [
    path("play", home.start, name="start"),
    path("edit", assignments.edit, name="edit_assignment"),
    path("paper", paper.deck, name="paper"),
]

about_a_class = [
    path("assignments", assignments.assignments, name="assignments"),
    path("assignments/new", assignments.new, name="new_assignment"),
    path("lesson", assignments.assignments, name="lesson"),
    path("games", assignments.assignments, name="history"),
]

urlpatterns = [
    path("play", home.home, name="home"),
    path("how-to-play/<slug:rules_name>", play.how_to_play, name="how_to_play"),
    path("games/<int:game_id>", play.page, name="play"),
    path("games/<int:game_id>/", include(about_a_game)),
    path("assignments/<int:assignment_id>", assignments.assignment_page, name="assignment"),
    path("assignments/<int:assignment_id>/", include(about_an_assignment)),
    path("classes/<int:class_id>/", include(about_a_class)),
]
