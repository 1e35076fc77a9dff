import re
from pathlib import Path

import mathgraph


def test_no_group_is_repeated_possessively():
    """Before Python 3.11.5 (Debian 12 has 3.11.2), `(?:…)*+` matches wrongly. Use `(?>(?:…)*)`."""
    found = [
        f"{path.name}: {line.strip()}"
        for path in Path(mathgraph.__file__).parent.rglob("*.py")
        for line in path.read_text("utf-8").splitlines()
        if re.search(r"(?<!\\)[)}][*+?]\+", line)
    ]
    assert found == []
