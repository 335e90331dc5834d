import os
import time
from concurrent.futures.process import BrokenProcessPool

from fracas.api.workers import Workers


def test_closing_does_not_wait_for_work_in_hand():
    workers = Workers()
    assert workers.long.submit(os.getpid).result() != os.getpid()
    endless = workers.long.submit(time.sleep, 3600)
    while not endless.running():
        time.sleep(0.01)
    workers.close()
    assert isinstance(endless.exception(timeout=0), BrokenProcessPool)
