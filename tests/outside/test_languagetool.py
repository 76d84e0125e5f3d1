import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from emendo.errors import InputError, SystemFailure
from emendo.systems.specs import open_system


def match(offset, length, *values):
    return {"offset": offset, "length": length, "replacements": [{"value": value} for value in values]}


def spelling(request):
    found = re.finditer("kettel", request.text)
    offsets = [len(request.text[: each.start()].encode("utf-16-le")) // 2 for each in found]
    return {"matches": [match(offset, 6, "kettle", "kernel") for offset in offsets]}


def test_the_first_suggestion_is_taken_at_utf16_offsets(serve, run):
    server = serve(spelling)
    with open_system(f"languagetool:{server.url}") as system:
        outputs = run(system, "🚲🚲 The kettel is n't a kettel .", "Salt & pepper = 100% + more")
    assert outputs == ["🚲🚲 The kettle is n't a kettle .", "Salt & pepper = 100% + more"]
    assert {request.text for request in server.requests} == {
        "🚲🚲 The kettel isn't a kettel.",
        "Salt & pepper = 100% + more",
    }


@pytest.mark.parametrize("ending", ["", "/", "/v2", "/v2/", "/v2/check"])
def test_each_clients_form_of_the_address_works(serve, run, ending):
    server = serve(spelling)
    with open_system(f"languagetool:{server.url}/tools{ending}#en-GB") as system:
        run(system, "Hot .")
    assert (server.requests[0].path, server.requests[0].fields["language"]) == ("/tools/v2/check", "en-GB")


def test_overlapping_and_empty_suggestions_are_passed_over(serve, run):
    matches = [
        match(11, 3, "(suggestion limit reached)"),
        match(0, 5, "An owl"),
        match(2, 3, "awl"),
        match(6, 4),
    ]
    with open_system(f"languagetool:{serve(lambda request: {'matches': matches}).url}") as system:
        assert run(system, "A owl sang lwo .") == ["An owl sang lwo ."]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("<html>Welcome</html>", "not JSON"),
        ({"software": {}}, "not LanguageTool's"),
        ([], "not LanguageTool's"),
        ({"matches": [match(3, 99, "x")]}, "not LanguageTool's"),
        ({"matches": [], "warnings": {"incompleteResults": True}}, "incomplete"),
        (
            (400, {}, "Error: 'xx' is not a language\ncode"),
            "400 Bad Request: Error: 'xx' is not a language code",
        ),
        ((503, {}, "Error: busy"), "503 Service Unavailable"),
        (None, "broke off"),
    ],
)
def test_a_bad_answer_names_the_system(serve, run, answer, cause):
    system = open_system(f"languagetool:{serve(lambda request: answer).url}")
    with system, pytest.raises(SystemFailure, match=f"system languagetool: .*{cause}"):
        run(system, "Hot .")


def test_a_server_that_is_not_running_is_reported(run):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        system = open_system(f"languagetool:http://me:hunter2@127.0.0.1:{reserved.getsockname()[1]}")
        with system, pytest.raises(SystemFailure, match="cannot be reached") as error:
            run(system, "Hot .")
    assert "hunter2" not in str(error.value)


def test_a_server_that_never_answers_times_out(serve, run):
    server = serve(lambda request: server.released.wait() and None)
    system = open_system(f"languagetool[timeout=0.2]:{server.url}")
    with system, pytest.raises(SystemFailure, match=r"system languagetool: .* timed out after 0\.2 s"):
        run(system, "Hot .")


def test_closing_ends_a_request_in_flight_and_leaves_no_thread(serve, run):
    asked = threading.Event()
    server = serve(lambda request: asked.set() or (server.released.wait() and None))
    for _ in range(5):
        asked.clear()
        system = open_system(f"languagetool:{server.url}")
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(run, system, "Hot .")
            assert asked.wait(30)
            system.close()
            assert "was closed" in str(running.exception(30))
    assert "emendo-languagetool" not in {thread.name for thread in threading.enumerate()}


def test_text_goes_to_no_proxy_and_follows_no_redirect(serve, run, monkeypatch):
    other = serve(spelling)
    server = serve(lambda request: (307, {"Location": f"{other.url}/v2/check"}, ""))
    for variable in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(variable, other.url)
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    with open_system(f"languagetool:{server.url}") as system, pytest.raises(SystemFailure, match="307"):
        run(system, "Private .")
    assert (len(server.requests), other.requests) == (1, [])


def test_an_account_is_sent_as_form_fields(serve, run, monkeypatch):
    monkeypatch.setenv("LT_KEY", "abc123")
    server = serve(spelling)
    with open_system(f"languagetool[user=ana,key=LT_KEY]:{server.url}") as system:
        run(system, "Hot .")
    assert server.requests[0].fields.items() >= {"username": "ana", "apiKey": "abc123"}.items()


@pytest.mark.parametrize("address", ["localhost:8081", "ftp://localhost", "http://", "http://localhost:port"])
def test_a_bad_address_shows_a_good_one(address):
    with pytest.raises(InputError, match="looks like http://localhost:8081"):
        open_system(f"languagetool:{address}")
