import re
import subprocess
import sys

from benchmarks.servers import ROOT, serve


def test_the_readmes_way_of_ringing_an_example_works(tmp_path):
    readme = (ROOT / "examples/README.md").read_text()
    settings = dict(re.findall(r"(SWML_\w+)=(\S+)", readme))
    settings |= {"SWML_PROXY_URL_BASE": ""}
    ring = re.search(r"python -c '(.*?)'\n", readme, re.DOTALL)[1]
    with serve([str(ROOT / "examples/bike_shop.py")], tmp_path, **settings) as server:
        heard = subprocess.check_output(
            [sys.executable, "-c", ring.replace("3000", str(server.port))],
            input="record_bike gravel\nstart_scheduling\n",
            cwd=ROOT,
            text=True,
        )
    assert "book_repair" in heard
