from games.rules.protocol import BotLevel
from tests.games.factor_match.rules.positions import dealt, finished_by_bots


def wins_against_medium(level):
    games = [finished_by_bots(dealt(seed=str(seed)), level, BotLevel.MEDIUM) for seed in range(150)]
    return sum(game.winners == (0,) for game in games) / len(games)


def test_the_easy_bot_mostly_loses_and_the_hard_bot_mostly_wins():
    assert wins_against_medium(BotLevel.EASY) < 0.4
    assert wins_against_medium(BotLevel.HARD) > 0.55
