import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from emendo.errors import InputError, SystemFailure
from emendo.systems.specs import open_system

FIX = "for line in sys.stdin: print(line.rstrip().replace('teh', 'the'))"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="probes processes with signal 0")


def leaves_a_child(pids):
    return (
        "child = subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(120)'])\n"
        f"with open({str(pids)!r}, 'a') as file: print(os.getpid(), child.pid, file=file)\n"
    )


def is_running(pid):
    try:
        os.kill(pid, 0)
        return sys.platform != "linux" or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def all_ended(pids):
    numbers = [int(pid) for pid in pids.read_text().split()]
    return numbers and eventually(lambda: not any(map(is_running, numbers)))


def test_lines_go_in_as_plain_text_and_come_out_as_edits(script, run, tmp_path):
    seen = tmp_path / "seen"
    command = script(
        f"data = sys.stdin.buffer.read(); open({str(seen)!r}, 'wb').write(data)\n"
        "print(data.decode().replace('teh', 'the'), end='')"
    )
    with open_system(f"cmd:{command}") as system:
        outputs = run(system, "I do n't like teh café .", "", "Fine .", "Fine .")
    assert outputs == ["I do n't like the café .", "", "Fine .", "Fine ."]
    assert seen.read_text(encoding="utf-8") == "I don't like teh café.\nFine.\n"


def test_a_command_can_be_given_tokens(script, run):
    command = script('for line in sys.stdin: print(line.rstrip().replace("do n\'t", "does n\'t"))')
    with open_system(f"cmd[tokenized]:{command}") as system:
        assert run(system, "He do n't row .") == ["He does n't row ."]


def test_no_shell_reads_the_command_or_the_text(script, run, tmp_path):
    marker = tmp_path / "marker"
    command = script("sys.stdin.read(); print(len(sys.argv[1:]), sys.argv[1] == '$HOME')")
    with open_system(f"cmd:{command} $HOME ; touch {marker.as_posix()}") as system:
        assert run(system, f"$(touch {marker})") == ["4 True"]
    assert not marker.exists()


def test_windows_line_ends_a_bom_and_no_last_newline_are_read(script, run):
    with open_system(
        "cmd:" + script(r"sys.stdout.buffer.write(b'\xef\xbb\xbfOne.\r\nTwo boats.')")
    ) as system:
        assert run(system, "One .", "Two boat .") == ["One .", "Two boats ."]


def test_an_empty_line_deletes_its_sentence_only(script, run):
    with open_system("cmd:" + script("print(); print('Two boats.')")) as system:
        assert run(system, "One .", "Two boat .") == ["", "Two boats ."]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("print(input())", "was given 2 lines and wrote 1"),
        ("print('Loading...'); print(sys.stdin.read(), end='')", "was given 2 lines and wrote 3"),
        ("sys.exit('no model here')", "exited with status 1: no model here"),
        (r"sys.stdout.buffer.write(b'One.\nTw\xf6.\n')", "line 2 of its output is not UTF-8"),
        ("while True: print('y' * 1000, flush=True); time.sleep(0.0001)", "wrote far more than it was given"),
    ],
)
def test_a_bad_answer_names_the_system(script, run, source, cause):
    with open_system(f"cmd:{script(source)}") as system, pytest.raises(SystemFailure, match=cause) as error:
        run(system, "One .", "Two .")
    assert str(error.value).startswith(f"system {Path(sys.executable).stem}: ")


def test_a_bad_command_is_reported_on_opening():
    with pytest.raises(SystemFailure, match="no-such-corrector is not a program"):
        open_system("cmd:no-such-corrector --fast")
    with pytest.raises(InputError, match="no closing quotation"):
        open_system("cmd:fix 'this")


@posix_only
def test_opening_and_closing_five_times_leaves_no_process(script, run, tmp_path):
    pids = tmp_path / "pids"
    command = script(leaves_a_child(pids) + FIX)
    for _ in range(5):
        with open_system(f"cmd:{command}") as system:
            assert run(system, "See teh sea .") == ["See the sea ."]
    assert all_ended(pids)


@posix_only
def test_one_that_never_answers_times_out_and_is_ended(script, run, tmp_path):
    pids = tmp_path / "pids"
    system = open_system("cmd[timeout=3]:" + script(leaves_a_child(pids) + "time.sleep(120)"))
    with system, pytest.raises(SystemFailure, match=r"system python.*: timed out after 3 s"):
        run(system, "One .")
    assert all_ended(pids)


@posix_only
def test_closing_ends_a_run_on_another_thread(script, run, tmp_path):
    pids = tmp_path / "pids"
    threads = threading.active_count()
    system = open_system("cmd:" + script(leaves_a_child(pids) + "time.sleep(120)"))
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run, system, "One .")
        assert eventually(lambda: pids.exists() and pids.read_text())
        system.close()
        assert "was closed" in str(running.exception(30))
    assert all_ended(pids)
    assert threading.active_count() <= threads


@posix_only
def test_killing_emendo_ends_the_command_too(script, tmp_path):
    pids = tmp_path / "pids"
    spec = "cmd:" + script("time.sleep(1)\n" + leaves_a_child(pids) + "time.sleep(120)")
    source = f"from emendo.systems.specs import open_system; open_system({spec!r}).propose([('One', '.')])"
    with subprocess.Popen([sys.executable, "-c", source]) as emendo:
        started = eventually(lambda: pids.exists() and pids.read_text())
        emendo.kill()
    assert started
    assert all_ended(pids)
