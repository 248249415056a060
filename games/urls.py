from django.urls import path

from games.views import paper, play, replay

app_name = "games"
urlpatterns = [
    path("games/<int:game_id>", play.page, name="play"),
    path("games/<int:game_id>/board", play.board, name="board"),
    path("games/<int:game_id>/move", play.move, name="move"),
    path("games/<int:game_id>/replay", replay.page, name="replay"),
    path("assignments/<int:assignment_id>/paper", paper.deck, name="paper"),
    path("how-to-play/<slug:rules_name>", play.how_to_play, name="how_to_play"),
]
