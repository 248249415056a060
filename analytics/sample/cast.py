"""The simulated students, and what is really true of each. The reports are never told."""

from dataclasses import dataclass, replace

from classroom import roster
from games.rules.verdicts import Misconception as Habit
from games.simulation.child import SimulatedChild

WEEKS = 6


@dataclass(frozen=True)
class Character:
    name: str
    weak_tables: tuple[int, ...] = ()
    weak_families: tuple[int, ...] = ()
    misconception: Habit | None = None
    # Percentages: of everything else that they know, of their gaps that they close by the last
    # week, and of the usual time that they take.
    known: int = 98
    closes: int = 15
    slowness: int = 100
    first_week: int = 0

    @property
    def school_id(self) -> str:
        return f"SIM{CAST.index(self) + 1:02}"

    @property
    def on_the_list(self) -> roster.ListedChild:
        given_name, family_name = self.name.split(maxsplit=1)
        return roster.ListedChild(given_name, family_name, self.school_id)

    def in_week(self, week: int) -> SimulatedChild:
        child = SimulatedChild(
            seed=self.name,
            weak_tables=self.weak_tables,
            weak_families=self.weak_families,
            misconception=self.misconception,
            known=self.known,
            weak_known=40,
            slowness=self.slowness,
        )
        # Slowly at first, and then faster once the homework turns to their needs.
        return replace(child, progress=self.closes * min(week, WEEKS - 2) ** 2 // (WEEKS - 2) ** 2)


CAST = (
    Character("Amara Okafor", (7,), (8,), closes=45),
    Character("Ben Whitlock", (7, 8), slowness=130),
    Character("Chloé Martin", known=99, slowness=75),
    Character("Dev Sharma", misconception=Habit.ADDS_SAME_TO_BOTH, closes=0),
    Character("Elif Aydın", (7,), closes=100),  # noqa: RUF001
    Character("Finn Gallagher", misconception=Habit.NEIGHBOURING_FACT, closes=0, slowness=70),
    Character("Grace Mensah", known=100, slowness=80),
    Character("Hamza Iqbal", (7, 12), slowness=115),
    Character("Isla Munro", (), (3,), Habit.ADDS_SAME_TO_BOTH, closes=0),
    Character("Jakub Wróbel", (9,), closes=100),
    Character("Keira Doyle", (6, 7, 8), (6, 8), known=88, slowness=170),
    Character("Leo Bianchi", misconception=Habit.ADDS_TOPS_AND_BOTTOMS, closes=0, slowness=90),
    Character("Mei Lin", known=99, slowness=150),
    Character("Noah Fletcher", misconception=Habit.CHECKS_ONE_CARD, closes=0, slowness=80),
    Character("Olivia Hart", (), (8,)),
    Character("Pedro Gonçalves", (7,), (4,), closes=100),
    Character("Quinn Avery", misconception=Habit.ADDS_TOPS_AND_BOTTOMS, closes=0),
    Character("Rania Haddad", known=99, slowness=85),
    Character("Sam O’Neill", (7,), known=96, slowness=120),
    Character("Tara Nair", (12,), (8,), closes=30),
    Character("Umar Bello", misconception=Habit.ADDS_SAME_TO_BOTH, closes=0),
    Character("Violet Shaw", (8,), closes=90),
    Character("Will Sutton", misconception=Habit.ADDS_INSTEAD, known=94, closes=0, slowness=125),
    Character("Zofia Novak", first_week=WEEKS - 1),
)
