import re

import yaml
from archives import CHECKOUT


def test_the_manuals_pages_workflow_installs_every_program_that_a_build_can_use():
    [text] = re.findall(r"(?s)```yaml\n(name: .*?)```", (CHECKOUT / "docs/site.md").read_text())
    steps = yaml.safe_load(text)["jobs"]["publish"]["steps"]
    installed = {word for step in steps for word in step.get("run", "").split()}
    table = (CHECKOUT / "docs/index.md").read_text().partition("| Debian or Ubuntu |")[2]
    rows = table.partition("\n\n")[0].splitlines()[2:]
    wanted = {name for row in rows for name in re.findall(r"`(.+?)`", row.split("|")[-2])}
    assert len(wanted) > 3
    assert wanted <= installed
