import pytest

from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.joining import join_lines
from tests.summaries.test_log_events import ISO, TRACES


def joined(lines):
    return [entry.text for entry in join_lines(("one", 0.0, line) for line in lines)]


@pytest.mark.parametrize("language", TRACES)
def test_a_trace_is_joined_and_its_neighbours_are_not(language):
    trace, usual = TRACES[language][0], f"{ISO} INFO handled"
    lines = [usual, *trace.split("\n"), usual]
    assert joined(lines) == [usual, trace, usual]


@pytest.mark.parametrize("language", ["java", "python", "node", "go", "rails", "dotnet"])
def test_the_same_trace_twice_is_two_entries(language):
    trace = TRACES[language][0]
    assert joined(trace.split("\n") * 2) == [trace, trace]


@pytest.mark.parametrize("language", ["java", "python", "node"])
def test_a_collectors_prefix_on_every_line_does_not_hide_a_trace(language):
    trace, _, quote, frame = TRACES[language]
    (text,) = joined(f"Jan  2 17:00:01 web-1 shop[12]: {line}" for line in trace.split("\n"))
    assert (read_event(text).quote, read_event(text).frame) == (quote, frame)


@pytest.mark.parametrize("language", TRACES)
def test_trailing_spaces_change_nothing(language):
    trace, _, quote, frame = TRACES[language]
    (text,) = joined(f"{line}  " for line in trace.split("\n"))
    assert (read_event(text).quote, read_event(text).frame) == (quote, frame)


def test_rails_tags_every_line_of_an_entry_with_its_request():
    trace, _, quote, frame = TRACES["rails"]
    first, *rest = trace.split("\n")
    stranger = "[77b0] app/models/user.rb:3:in `name'"
    text, other = joined([f"{first} [ab12]  ", *(f"[ab12] {line}" for line in rest), stranger])
    assert (read_event(text).quote, read_event(text).frame, other) == (quote, frame, stranger)


def test_a_panic_that_go_recovers_from_is_one_entry():
    trace, _, quote, frame = TRACES["go"]
    (text,) = joined(trace.replace("runtime.goPanicIndex(0x3, 0x3)", "panic({0x6a, 0xc0})").split("\n"))
    assert (read_event(text).quote, read_event(text).frame) == (quote, frame)


def test_postgresqls_details_belong_to_their_error():
    lines = [
        f"2027-01-02 17:00:01.123 UTC [81] {text}" for text in ("ERROR:  deadlock", "STATEMENT:  UPDATE")
    ]
    assert [read_event(text).quote for text in joined(lines)] == ["deadlock"]


def test_lines_are_joined_only_within_one_stream_and_moment():
    lines = [("a", 0, "ERROR a"), ("b", 0, "ERROR b"), ("a", 0.1, "\tat a.A.a()"), ("b", 9, "\tat b.B.b()")]
    assert [entry.text for entry in join_lines(lines)] == ["ERROR a\n\tat a.A.a()", "ERROR b", "\tat b.B.b()"]


@pytest.mark.parametrize(
    "lines",
    [
        ["ERROR a", " INFO b", " WARN c"],
        [f"{ISO} ERROR a", f"{ISO}  INFO b", f"{ISO}  started"],
        ["TypeError: a", "TypeError: a"],
        ["INFO a", "Listening: yes", "done."],
    ],
)
def test_whole_entries_stay_apart(lines):
    assert joined(lines) == lines
