import subprocess
import sys

RACE = """
from concurrent.futures import ThreadPoolExecutor
from rulebinder.text.language import blank_pipeline
with ThreadPoolExecutor(4) as pool:
    print(len({id(each) for each in list(pool.map(lambda _: blank_pipeline(), range(4)))}))
"""


def test_threads_that_start_together_share_one_pipeline():
    assert subprocess.check_output([sys.executable, "-c", RACE], text=True) == "1\n"
