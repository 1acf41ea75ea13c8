import re
from pathlib import Path

import pytest

from sre_bot.domain.base import UserError
from sre_bot.triage.advise.playbooks import Fact, Step, actions, load_playbooks
from tests.triage.brief_harness import brief_of, shop

MANUAL = Path(__file__).parents[2] / "docs" / "playbooks.md"


async def test_the_manuals_playbook_adds_a_kind(tmp_path):
    path = tmp_path / "ours.yaml"
    path.write_text(re.search(r"```yaml\n(.*?)```", MANUAL.read_text(), re.S)[1])
    lag = 'logs: [{service: cart, level: error, count: 300, since: 9m, message: "consumer lag on orders.v2"}]'
    top = (await brief_of(shop(lag), playbooks=[path])).top
    assert (top.kind, top.title) == ("queue", "consumers of `orders.v2` are behind")
    # No workload was seen, so the command has nothing to name.
    assert (top.steps[0].text, top.steps[0].command) == ("Add consumers to cart.", None)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{kind: a, text: '(oops'}", "not a regular expression"),
        ("{kind: a, immediate: 'Restart {servise}'}", r"unknown placeholder \{servise\}"),
        ("{kind: a, imediate: Restart}", "did you mean 'immediate'"),
    ],
)
def test_a_mistake_in_a_playbook_is_named(tmp_path, entry, message):
    path = tmp_path / "ours.yaml"
    path.write_text(f"playbooks: [{entry}]")
    with pytest.raises(UserError, match=message):
        load_playbooks([path])


def test_a_name_stays_one_word_in_a_command():
    step = Step(text="Look.", command="kubectl logs {pod} --context ${CONTEXT}")
    (action,) = actions([step], {"pod": Fact("web; echo hi", (4,))})
    assert (action.command, action.cites) == ("kubectl logs 'web; echo hi' --context ${CONTEXT}", (4,))
