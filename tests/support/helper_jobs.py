"""Functions for a helper process to run. This module is quick to import."""

import os
import signal
import sys
import time

from featproof.proofs.deciding.time_limit import announce


def spin():
    announce("first")
    announce("second")
    sum(range(10**15))  # one call, during which Python handles no signal


def fill_with_python(*ignored):
    announce("filling")
    return bytes(2**33)


def fill_with_gmp():
    import flint

    return flint.fmpz(3) ** 2**35


def fill_with_flint():
    import flint

    return flint.fmpz_mat(10**5, 10**5)


def fill_with_z3():
    import z3

    z3.set_param("memory_max_size", 20)
    return [z3.Real(f"x{number}") + 1 for number in range(10**7)]


def die(how):
    announce("about to end")
    if how == "exit":
        os._exit(1)
    os.kill(os.getpid(), getattr(signal, how))


def be_killed(*ignored):
    die("SIGKILL")


def die_once(marker):
    if not marker.exists():
        marker.touch()
        die("SIGKILL")
    return "second helper"


def hold(path):
    with open(path, "w"):
        time.sleep(60)


def chatter():
    print("Timeout (0:00:01)! out of memory", flush=True)
    os.write(1, b"noise")
    return "answer"


def loaded():
    return set(sys.modules)


def same(value):
    return value


class SlowToUnpickle:
    def __reduce__(self):
        return time.sleep, (600,)
