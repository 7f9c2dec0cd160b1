import os
import subprocess
import sys

COLLECTING = """
import gc
from random import Random
from msgspec.structs import replace
from shipyard_gui.model.document import Document
from shipyard_gui.rules.design.ship import template

gc.freeze()
random = Random(1)
for _ in range(500):
    document = Document(template("Frigate"))
    for name in "abc":
        gc.collect(random.randrange(3))
        document.edit("Rename", replace(document.value, name=name))
print("whole")
"""


def test_edited_documents_can_be_collected_in_any_order():
    """Python's debug allocator turns a use of freed memory into a sure crash."""
    checked = os.environ | {"PYTHONMALLOC": "debug", "MALLOC_PERTURB_": "165"}
    done = subprocess.run([sys.executable, "-c", COLLECTING], env=checked, capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"whole")
