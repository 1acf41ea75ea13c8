import random
from statistics import mean

import pyarrow as pa
import pytest

from sre_bot.redact import Redactor, redact_file
from tests.redact.labelled import is_right, labelled

redactor = Redactor()
FILES = ["a.txt", "b.txt", "c.txt", "d.txt", "e.txt", "f.txt", "g.txt", "h.txt", "reported.json"]
WITH_MISSES = ["i.txt", "j.txt", "k.txt", "l.txt", "m.txt", "n.json", "o.json"]


@pytest.mark.parametrize("name", FILES)
def test_secrets_are_hidden_and_their_look_alikes_untouched(name):
    lines = [line for seed in range(3) for line in labelled(name, seed)]
    cleaned = [(text, secrets, redactor.value(text)) for text, secrets in lines]
    assert [line for line in cleaned if not is_right(*line)] == []
    assert [clean for _, _, clean in cleaned if redactor.value(clean) != clean] == []


@pytest.mark.parametrize("name", WITH_MISSES)
def test_batches_with_known_misses_get_no_worse(name):
    lines = [line for seed in range(3) for line in labelled(name, seed)]
    hidden = [is_right(text, secrets, redactor.value(text)) for text, secrets in lines if secrets]
    untouched = [redactor.value(text) == text for text, secrets in lines if not secrets]
    assert mean(hidden) >= 0.96 and mean(untouched) >= (0.95 if name in ("l.txt", "o.json") else 0.97)


def test_a_large_column_is_redacted_as_its_cells_would_be():
    texts = [text for name in FILES + WITH_MISSES for text, _ in labelled(name)]
    column = redactor.table(pa.table({"message": texts}))["message"]
    assert column.to_pylist() == list(map(redactor.value, texts))


def test_any_mix_of_lines_keeps_its_line_numbers():
    chance, texts = random.Random(1), [text for name in FILES for text, _ in labelled(name)]
    for _ in range(300):
        pieces = [text[chance.randrange(3) * chance.randrange(9) :] for text in chance.sample(texts, 4)]
        text = chance.choice(["\n", " ", "\n+", "\r\n  "]).join(pieces)
        assert redactor.text(text).count("\n") == redact_file(text).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("it sets DB_PASSWORD_RO=hunter2 and POOL=5", "it sets DB_PASSWORD_RO=[redacted] and POOL=5"),
        ("PGPASSWORD=swordfish psql -h db -p 5432", "PGPASSWORD=[redacted] psql -h db -p 5432"),
        ("Server=db,1433;Password=a1b2;User Id=sa", "Server=db,1433;Password=[redacted];User Id=sa"),
        (
            "DB_PASSWORD changed from marmalade to Vq7nR2xk9",
            "DB_PASSWORD changed from [redacted] to [redacted]",
        ),
        ("| DB_PASSWORD | marmalade |", "| DB_PASSWORD | [redacted] |"),
        ("| DB_PASSWORD | required |", "| DB_PASSWORD | required |"),
        ("the password is due to expire", "the password is due to expire"),
        ("login failed: user=bob pass=letmein", "login failed: user=bob pass=[redacted]"),
        (
            "DB_PASSWORD changed from old123x! to new456x!",
            "DB_PASSWORD changed from [redacted] to [redacted]",
        ),
        (
            "<property><value>zzTop99x</value><name>db.password</name></property>",
            "<property><value>[redacted]</value><name>db.password</name></property>",
        ),
        (
            "<property>\n <value>zzTop99x</value>\n <name>db.password</name>\n</property>",
            "<property>\n <value>[redacted]</value>\n <name>db.password</name>\n</property>",
        ),
        ("mysql -h db -P 3306 -pr00tpw shop", "mysql -h db -P 3306 -p[redacted] shop"),
        (
            "the password is hunter2, and db:5432 refuses it",
            "the password is [redacted], and db:5432 refuses it",
        ),
        (
            'env=[{"value":"5","name":"POOL"},{"value":"abc","name":"API_TOKEN"},{"value":"9"}]',
            'env=[{"value":"5","name":"POOL"},{"value":"[redacted]","name":"API_TOKEN"},{"value":"9"}]',
        ),
        (
            "   - name: PASSWORD\n     value: abc\n   - name: M\n-    value: slow\n+    value: fast",
            "   - name: PASSWORD\n     value: [redacted]\n   - name: M\n-    value: slow\n+    value: fast",
        ),
        (
            "kind: Secret\ndata:\n  a: x\n---\nkind: ConfigMap\ndata:\n  a: x",
            "kind: Secret\ndata:\n  a: [redacted]\n---\nkind: ConfigMap\ndata:\n  a: x",
        ),
    ],
)
def test_only_the_secret_goes(text, clean):
    assert redactor.text(text) == clean
