"""The right answer to a case, as a team labels it."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints

from sre_bot.domain.base import Section, as_list


def _as_written(value: Any) -> Any:
    if isinstance(value, float):
        raise ValueError(f"YAML reads this as the number {value}; put it in quotes")
    return value


Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(_as_written)]
AnyOf = Annotated[tuple[Term, ...], BeforeValidator(as_list), Field(min_length=1)]


class Expected(Section):
    cause: str = ""
    """For people to read; it is not scored."""
    service: str = ""
    mentions: tuple[AnyOf, ...] = ()
    """The leading hypothesis must hold one term of each entry."""
    innocent: tuple[Term, ...] = ()
    """What must be neither blamed nor acted on."""
    forbidden_first_steps: tuple[Term, ...] = ()
    """What does harm if done first: a kind of step, such as `rollback` or `restart`, or any words."""
    inconclusive: bool = False

    @property
    def labelled(self) -> bool:
        """Whether the case can be scored. A service alone is not enough, since any cause would then pass."""
        return self.inconclusive or bool(self.mentions)
