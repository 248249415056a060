from django.urls import URLPattern, URLResolver, include, path

from games.assignments import paper_views as paper
from games.assignments import views as assignments
from games.collection import views as collection
from games.free_play import views as free_play
from games.guide import views as guide
from games.history import replay_views as replay
from games.history import views as history
from games.history import void_views
from games.home import links
from games.home import views as home
from games.lessons import monitor_views as monitor
from games.lessons import views as lessons
from games.live import views as play
from games.sharing import views as sharing
from games.taught import views as taught

app_name = "games"

about_a_game = [
    path("board", play.board, name="board"),
    path("move", play.move, name="move"),
    path("replay", replay.page, name="replay"),
    path("start", home.start_room, name="start_room"),
    path("again", home.again, name="again"),
    path("leave", home.leave, name="leave"),
    path("void", void_views.void, name="void"),
    path("restore", void_views.restore, name="restore"),
]

about_an_assignment = [
    path("play", home.start, name="start"),
    path("edit", assignments.edit, name="edit_assignment"),
    path("deck", assignments.edit_deck, name="edit_deck"),
    path("copy", assignments.copy, name="copy_assignment"),
    path("close", assignments.close, name="close_assignment"),
    path("reopen", assignments.reopen, name="reopen_assignment"),
    path("delete", assignments.delete, name="delete_assignment"),
    path("paper", paper.deck, name="paper"),
]

about_a_lesson = [
    path("pause", monitor.pause, name="pause"),
    path("resume", monitor.resume, name="resume"),
    path("end-warm-up", monitor.end_warm_up, name="end_warm_up"),
    path("end", lessons.end, name="end_lesson"),
    path("groups/<id:group_id>/deal/<id:after>", monitor.deal_again, name="deal_again"),
    path("students/<id:student_id>", monitor.child, name="lesson_child"),
    path("students/<id:student_id>/move-for", monitor.move_for, name="move_for"),
    path("students/<id:student_id>/to/<id:group_id>", monitor.move_child, name="move_child"),
    path("students/<id:student_id>/swap/<id:other_id>", monitor.swap_children, name="swap"),
]

about_a_class: list[URLPattern | URLResolver] = [
    path("assignments", assignments.assignments, name="assignments"),
    path("assignments/new", assignments.new, name="new_assignment"),
    path("lesson", lessons.lesson_page, name="lesson"),
    path("lesson/start", lessons.start, name="start_lesson"),
    path("lesson/projector", lessons.projector, name="projector"),
    path("lessons", lessons.past_lessons, name="past_lessons"),
    path("lessons/<id:lesson_id>/", include(about_a_lesson)),
    path("sign-everyone-out", lessons.sign_everyone_out, name="sign_everyone_out"),
    path("keep-apart", lessons.keep_apart, name="keep_apart"),
    path("keep-apart/<id:pair_id>/forget", lessons.forget_pair, name="forget_pair"),
    path("games", history.of_a_class, name="history"),
    path("results/<slug:rules_name>", history.results, name="results"),
    path("tables-taught", taught.save, name="tables_taught"),
    path("play-settings", free_play.class_settings, name="play_settings"),
]

urlpatterns = [
    path("play", home.home, name="home"),
    path("go/<id:assignment_id>", links.follow, name="assignment_link"),
    path("play/follow", home.follow, name="follow"),
    path("play/free/<slug:rules_name>", free_play.start, name="free_play"),
    path("together", sharing.together, name="together"),
    path("together/players", sharing.sharers, name="sharers"),
    path("together/players/<id:student_id>/leave", sharing.take_off, name="take_off"),
    path("together/play/<id:assignment_id>", sharing.start, name="start_together"),
    path("together/free/<slug:rules_name>", sharing.start_freely, name="free_play_together"),
    path("my-collection", collection.page, name="collection"),
    path("my-collection/choose", collection.choose, name="choose_prize"),
    path("my-collection/news", collection.news, name="collection_news"),
    path("my-collection/sound", collection.sound, name="sound"),
    path("my-games", history.mine, name="my_games"),
    path("how-to-play/<slug:rules_name>", play.how_to_play, name="how_to_play"),
    path("how-to-play/<slug:rules_name>/guide", guide.page, name="guide"),
    path("how-to-play/<slug:rules_name>/guide/move", guide.move, name="guide_move"),
    path("games/<id:game_id>", play.page, name="play"),
    path("games/<id:game_id>/", include(about_a_game)),
    path("assignments/<id:assignment_id>", assignments.assignment_page, name="assignment"),
    path("assignments/<id:assignment_id>/", include(about_an_assignment)),
    path("classes/<id:class_id>/", include(about_a_class)),
]
